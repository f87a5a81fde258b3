#ifndef SEEMLY_EVALUATE_CROSS_VALIDATION_H_
#define SEEMLY_EVALUATE_CROSS_VALIDATION_H_

#include <vector>

#include "base/progress.h"
#include "evaluate/answers.h"
#include "systems/train.h"

namespace seemly::evaluate {

// The model that `seemly train` would make of the data.
Classifier learn(const dataset::Dataset& data, const systems::TrainOptions& options);

struct CrossValidation {
  // Each row is answered by a model that learnt, and chose its thresholds, from the other folds alone.
  // The folds run side by side.
  CrossValidation(const dataset::Dataset& data, const systems::TrainOptions& options, size_t count, uint64_t seed,
                  const Progress& progress = {});

  std::vector<double> fold_macro_f1(const Answers& head) const;

  std::vector<size_t> folds;  // For each row.
  std::vector<Answers> answers;
};

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_CROSS_VALIDATION_H_
