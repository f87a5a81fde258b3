find_package(tomlplusplus REQUIRED)

seemly_layer(classify
  SOURCES censor.cc classifier.cc cnn_scorer.cc default_model.cc familiarity.cc listed_scorer.cc policy.cc scorer.cc
          spans.cc verdict.cc
  PUBLIC seemly::engine
  PRIVATE tomlplusplus::tomlplusplus)
seemly_embed(seemly_classify model_file ${PROJECT_SOURCE_DIR}/models/default.safetensors)
