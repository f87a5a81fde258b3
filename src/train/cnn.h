#ifndef SEEMLY_TRAIN_CNN_H_
#define SEEMLY_TRAIN_CNN_H_

#include <vector>

#include "engine/shape.h"
#include "model/model_file.h"
#include "train/fit.h"
#include "train/starting_vectors.h"

namespace seemly::train {

struct CnnOptions {
  VectorOptions vectors = {};
  std::vector<engine::FilterGroup> groups = {{}};
  size_t hidden = 64;
  size_t ngram_buckets = 50000;
  text::Disguises disguises = text::Disguises::kUndo;
  Regularisation regularisation = {.misspell = 0.1F};
  WordLearning word_learning = {.weight = 0.1F, .shapes_vectors = true};
  Schedule schedule = {};
  uint64_t seed = 1;

  // The network of Torres and Vaca: word vectors only, plain tokenising, and nothing learnt but the labels.
  void keep_to_the_paper();
};

// The datasets have the same outputs. Epoch and thresholds are chosen on `development`, and the scores that
// `reference` labels are calibrated to it. It runs on the threads of the caller's task arena.
model::ModelFile train_cnn(const dataset::Dataset& training, const dataset::Dataset& development,
                           const CnnOptions& options, const Progress& progress = {},
                           const dataset::Dataset* reference = nullptr);

// What a model file says about how it was trained.
model::Properties describe_training(const dataset::Dataset& training, const dataset::Dataset& development,
                                    const FitReport& report, uint64_t seed);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_CNN_H_
