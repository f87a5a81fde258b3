// What is set after the weights: thresholds and calibration.
#ifndef SEEMLY_TRAIN_TUNING_H_
#define SEEMLY_TRAIN_TUNING_H_

#include <span>
#include <vector>

#include "classify/scorer.h"
#include "dataset/dataset.h"
#include "train/matrix.h"

namespace seemly::train {

// A row of scores for each example.
Matrix scores_of(const Scorer& scorer, const dataset::Dataset& data);

// The outputs with the thresholds that give the best macro-F1 on the examples. A head that they do not label
// keeps its thresholds.
model::Outputs with_best_thresholds(model::Outputs outputs, const dataset::Dataset& development, const Matrix& scores);

// For each yes/no score that `reference` labels, the rising map under which the logits have the same distribution
// as those labels. Regression would be closer on average, but would shrink the tails, where thresholds are.
std::vector<float> fit_calibration(const dataset::Dataset& reference, const Matrix& logits);

// The maps that change nothing.
std::vector<float> plain_calibration(size_t scores);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_TUNING_H_
