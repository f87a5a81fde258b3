find_package(SQLite3 REQUIRED)

seemly_layer(feedback
  SOURCES entries.cc store.cc
  PUBLIC seemly::dataset
  PRIVATE seemly::records SQLite::SQLite3)
