find_library(DNNL_LIBRARY dnnl REQUIRED)
find_package(OpenMP REQUIRED)
find_package(TBB REQUIRED)

seemly_layer(train
  SOURCES adapt.cc cnn.cc convolution.cc corpus.cc dense.cc embeddings.cc fit.cc kernels.cc loss.cc matrix.cc misspell.cc
          network.cc parameter.cc quantise.cc starting_vectors.cc tuning.cc vocabulary.cc word_head.cc
  PUBLIC seemly::classify seemly::dataset
  PRIVATE seemly::metrics seemly::vectors ${DNNL_LIBRARY} ${OpenMP_CXX_LIBRARIES} PkgConfig::highway TBB::tbb)
