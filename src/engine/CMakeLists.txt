seemly_layer(engine
  SOURCES embedding.cc folded_cnn.cc heads.cc kernels.cc packed_layer.cc page_buffer.cc row_cache.cc shape.cc
  PUBLIC seemly::model seemly::text
  PRIVATE PkgConfig::highway)
