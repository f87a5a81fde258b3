find_package(tomlplusplus REQUIRED)

set(default_model ${PROJECT_SOURCE_DIR}/models/default.safetensors)
set_source_files_properties(default_model.cc PROPERTIES
  OBJECT_DEPENDS ${default_model} COMPILE_DEFINITIONS SEEMLY_DEFAULT_MODEL="${default_model}")
# Compiler caches cannot see what the assembler includes, so the model's hash goes on the command line.
file(SHA1 ${default_model} default_model_hash)
set_property(SOURCE default_model.cc APPEND PROPERTY COMPILE_DEFINITIONS SEEMLY_MODEL_${default_model_hash})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${default_model})

seemly_layer(classify
  SOURCES censor.cc classifier.cc cnn_scorer.cc default_model.cc familiarity.cc listed_scorer.cc policy.cc scorer.cc
          spans.cc verdict.cc
  PUBLIC seemly::engine
  PRIVATE tomlplusplus::tomlplusplus)
