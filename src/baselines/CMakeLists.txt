# Archives where Debian has them: each shared library slows every start of the program, and the system's choice of
# BLAS may start threads. libfasttext comes only as a shared library.
find_library(LIBLINEAR_LIBRARY NAMES liblinear.a linear REQUIRED)
find_library(REFERENCE_BLAS_LIBRARY NAMES libblas.a blas PATH_SUFFIXES blas REQUIRED)
find_library(WORDNET_LIBRARY NAMES libwordnet.a wordnet REQUIRED)
find_library(FASTTEXT_LIBRARY fasttext REQUIRED)

seemly_layer(baselines
  SOURCES constant.cc corpus.cc fasttext.cc linear_model.cc logistic.cc lstm_cell.cc lstm_scorer.cc lstm_training.cc
          mining.cc phrase_set.cc recurrence.cc rule_scorer.cc rule_training.cc rules.cc word_list.cc word_scorer.cc
          wordnet.cc
  PUBLIC seemly::train
  PRIVATE seemly::records PkgConfig::highway
          ${LIBLINEAR_LIBRARY} ${REFERENCE_BLAS_LIBRARY} ${WORDNET_LIBRARY} ${FASTTEXT_LIBRARY})
