seemly_layer(base SOURCES atomic_file.cc)
