find_package(nlohmann_json REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

seemly_layer(model
  SOURCES header.cc info.cc model_file.cc
  PUBLIC seemly::base
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
