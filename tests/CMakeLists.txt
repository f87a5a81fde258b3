find_package(GTest REQUIRED)
find_package(TBB REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# seemly_test(LAYER [LIBRARY...]) builds tests/LAYER/*.cc into the program LAYER_test.
function(seemly_test layer)
  file(GLOB sources ${layer}/*.cc)
  add_executable(${layer}_test ${sources})
  target_include_directories(${layer}_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${layer}_test PRIVATE -O0)  # The code under test is optimised; this halves the build.
  target_link_libraries(${layer}_test PRIVATE seemly::${layer} ${ARGN} fmt::fmt GTest::gmock_main ${RAPIDCHECK_LIBRARY})
  add_test(NAME ${layer} COMMAND ${layer}_test)
  set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

seemly_test(base)
seemly_test(model)
seemly_test(records)
seemly_test(dataset)
seemly_test(bulk)
seemly_test(text PkgConfig::highway)
seemly_test(engine PkgConfig::highway)
seemly_test(classify PkgConfig::highway)
seemly_test(train PkgConfig::highway TBB::tbb)
seemly_test(metrics)
seemly_test(vectors seemly::records GTest::gmock_main fasttext)  # In this order, since libfasttext has a main of its own.
seemly_test(baselines PkgConfig::highway)

add_library(seemly::api ALIAS seemly_library)
seemly_test(api seemly::base)
target_compile_definitions(api_test PRIVATE SEEMLY_DEFAULT_MODEL="${PROJECT_SOURCE_DIR}/models/default.safetensors")

add_subdirectory(fuzz)
