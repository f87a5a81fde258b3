// Figures that judge yes/no scores at every threshold. Gold labels are 0 or 1, and scores run from 0 to 1.

#ifndef SEEMLY_METRICS_RANKING_H_
#define SEEMLY_METRICS_RANKING_H_

#include <optional>
#include <span>
#include <vector>

#include "metrics/confusion.h"

namespace seemly::metrics {

// What saying yes from `threshold` up achieves.
struct OperatingPoint {
  float threshold = 0;
  double precision = 0;
  double recall = 0;
  size_t flagged = 0;
};

// Rows in order of score, sorted once however many samples of them are judged.
class Ranking {
 public:
  Ranking(std::span<const Label> gold, std::span<const float> scores);

  // The chance that a yes outscores a no, a tie counting half. NaN unless both occur.
  // With `draws`, row i counts `draws[i]` times.
  double roc_auc(std::span<const uint32_t> draws = {}) const;

  // A point for each distinct score, highest first.
  std::vector<OperatingPoint> precision_recall_curve() const;

 private:
  struct Row {
    float score = 0;
    bool yes = false;
    size_t place = 0;
  };

  // Calls `visit(score, yes, no)` for each distinct score, with the rows of each kind that reach it.
  template <typename Visit>
  void sweep(std::span<const uint32_t> draws, const Visit& visit) const;

  std::vector<Row> rows_;
};

inline double roc_auc(std::span<const Label> gold, std::span<const float> scores) {
  return Ranking(gold, scores).roc_auc();
}

// The point with the best recall among those that reach `precision`, if any does.
std::optional<OperatingPoint> point_for_precision(std::span<const OperatingPoint> curve, double precision);

struct CalibrationBin {
  size_t rows = 0;
  double mean_score = 0;
  double yes_share = 0;
};

// Rows grouped by score into equal intervals, the empty ones left out.
std::vector<CalibrationBin> calibration(std::span<const Label> gold, std::span<const float> scores, size_t bins = 10);

}  // namespace seemly::metrics

#endif  // SEEMLY_METRICS_RANKING_H_
