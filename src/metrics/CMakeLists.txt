seemly_layer(metrics SOURCES confusion.cc ranking.cc resampling.cc thresholds.cc PUBLIC seemly::base)
