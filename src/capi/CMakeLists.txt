# libseemly: the C API, and the C++ API that `classify` implements.
add_library(seemly_library SHARED capi.cc)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# SOVERSION rises when a program linked to the last release would no longer run.
set_target_properties(seemly_library PROPERTIES
  OUTPUT_NAME seemly EXPORT_NAME seemly VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports})
file(GLOB headers ${PROJECT_SOURCE_DIR}/include/seemly/*.h)
target_sources(seemly_library PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include FILES ${headers})
target_compile_features(seemly_library PUBLIC cxx_std_20)
target_compile_definitions(seemly_library PRIVATE SEEMLY_VERSION="${PROJECT_VERSION}")
target_link_libraries(seemly_library PRIVATE seemly::classify)
# Threads keep workspaces of the library's until they end, so dlclose must leave it in place.
target_link_options(seemly_library PRIVATE LINKER:--version-script=${exports},--as-needed,-z,nodelete)
