find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(simdjson REQUIRED)
pkg_check_modules(record_libraries REQUIRED IMPORTED_TARGET libisal libzstd)

seemly_layer(records
  SOURCES columns.cc compression.cc encoding.cc fields.cc files.cc format.cc json.cc json_layout.cc json_string.cc
          output.cc reader.cc source.cc spelling.cc splitter.cc table.cc table_layout.cc turns.cc writer.cc
  PUBLIC seemly::base
  PRIVATE ICU::i18n ICU::uc simdjson::simdjson PkgConfig::record_libraries)
# At -O2 alone GCC leaves the loops that count line ends and look for non-ASCII bytes scalar.
target_compile_options(seemly_records PRIVATE -ftree-vectorize)
