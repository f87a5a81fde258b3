find_package(ICU REQUIRED COMPONENTS uc i18n)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
# The kernels need real vectors even on a CPU without SIMD; the tests check the emulated ones too.
# They keep vectors in arrays, which those of no fixed size do not allow.
target_compile_definitions(PkgConfig::highway INTERFACE HWY_BROKEN_EMU128=0 HWY_WANT_AVX3_DL
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

seemly_layer(text
  SOURCES characters.cc chunk_memo.cc chunks.cc disguises.cc lexicon.cc markup.cc ngrams.cc phrase_lists.cc respeller.cc segmentation.cc sentences.cc spaced_letters.cc
          tokenizer.cc transcript.cc unicode.cc word_reader.cc
  PUBLIC seemly::base
  PRIVATE ICU::uc ICU::i18n PkgConfig::highway)
# This layer is nearly half the time of scoring, in small functions that gain from more inlining.
target_compile_options(seemly_text PRIVATE $<$<CONFIG:Release>:$<$<CXX_COMPILER_ID:GNU>:-O3>>)
