seemly_layer(engine
  SOURCES embedding.cc folded_cnn.cc heads.cc kernels.cc packed_layer.cc row_cache.cc shape.cc
  PUBLIC seemly::model seemly::text
  PRIVATE PkgConfig::highway)

# GCC's partial redundancy elimination copies every accumulator of a product on every step.
set_source_files_properties(kernels.cc PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>)
