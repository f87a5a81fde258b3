cmake_minimum_required(VERSION 3.25)
project(seemly VERSION 0.1.0 DESCRIPTION "A fast offensive-language detector" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(SEEMLY_TESTS "Build the tests" OFF)

include(cmake/layers.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# Bottom to top: a layer may link only those before it.
add_subdirectory(src/base)
add_subdirectory(src/model)
add_subdirectory(src/records)
add_subdirectory(src/dataset)
add_subdirectory(src/text)
add_subdirectory(src/engine)
add_subdirectory(src/metrics)
add_subdirectory(src/vectors)
add_subdirectory(src/classify)
add_subdirectory(src/train)
add_subdirectory(src/systems)
add_subdirectory(src/cli)

if(SEEMLY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
