cmake_minimum_required(VERSION 3.25)
project(moderate LANGUAGES C CXX)
find_package(seemly 0.2 REQUIRED)

add_executable(moderate_cpp moderate.cc)
target_link_libraries(moderate_cpp PRIVATE seemly::seemly)

add_executable(moderate_c moderate.c)
target_link_libraries(moderate_c PRIVATE seemly::seemly)
