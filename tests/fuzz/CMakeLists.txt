# seemly_fuzzer(NAME LIBRARY...) builds NAME_fuzzer.cc on request. Where libFuzzer is not in use there is only a rule to
# compile it, which the linter needs.
function(seemly_fuzzer name)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cc)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}_fuzzer.cc)
  endif()
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_fuzzer PRIVATE SEEMLY_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN} fmt::fmt)
endfunction()

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(simdjson REQUIRED)

seemly_fuzzer(text seemly::classify)
seemly_fuzzer(policy seemly::classify)
seemly_fuzzer(records seemly::dataset)
seemly_fuzzer(vectors seemly::vectors)
seemly_fuzzer(model seemly::systems PkgConfig::xxhash)
seemly_fuzzer(http seemly::server Boost::headers simdjson::simdjson)
