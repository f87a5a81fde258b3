seemly_layer(systems
  SOURCES load.cc train.cc
  PUBLIC seemly::train)
