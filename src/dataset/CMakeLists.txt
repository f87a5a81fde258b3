find_package(nlohmann_json REQUIRED)

seemly_layer(dataset
  SOURCES align.cc dataset.cc gold.cc label_column.cc label_heads.cc load.cc spans.cc
  PUBLIC seemly::model seemly::records
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
