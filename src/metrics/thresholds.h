// Thresholds that maximise macro-F1 on development scores.
//
// The best cut of a thousand rows is mostly luck: a few rows that happen to lie together move it far. So each row
// is counted as partly on either side, by a logistic kernel over its log-odds whose width shrinks as rows are added.

#ifndef SEEMLY_METRICS_THRESHOLDS_H_
#define SEEMLY_METRICS_THRESHOLDS_H_

#include <span>
#include <vector>

#include "metrics/confusion.h"

namespace seemly::metrics {

// For "yes from the threshold up". Strictly between 0 and 1; 0.5 unless both answers occur.
float best_threshold(std::span<const Label> gold, std::span<const float> scores);

// For "the class with the highest score / threshold wins". `scores` holds `classes` for each row.
// The thresholds are positive and sum to 1.
std::vector<float> best_class_thresholds(size_t classes, std::span<const Label> gold, std::span<const float> scores);

}  // namespace seemly::metrics

#endif  // SEEMLY_METRICS_THRESHOLDS_H_
