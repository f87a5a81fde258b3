seemly_layer(systems
  SOURCES catalogue.cc load.cc train.cc
  PUBLIC seemly::baselines)
