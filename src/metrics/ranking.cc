#include "metrics/ranking.h"

#include <algorithm>
#include <limits>

namespace seemly::metrics {

Ranking::Ranking(std::span<const Label> gold, std::span<const float> scores) : rows_(gold.size()) {
  for (size_t row = 0; row < rows_.size(); ++row) rows_[row] = {scores[row], gold[row] != 0, row};
  std::sort(rows_.begin(), rows_.end(), [](const Row& a, const Row& b) { return a.score > b.score; });
}

template <typename Visit>
void Ranking::sweep(std::span<const uint32_t> draws, const Visit& visit) const {
  double yes = 0;
  double no = 0;
  for (size_t rank = 0; rank < rows_.size(); ++rank) {
    const Row& row = rows_[rank];
    (row.yes ? yes : no) += draws.empty() ? 1 : draws[row.place];
    if (rank + 1 == rows_.size() || rows_[rank + 1].score != row.score) visit(row.score, yes, no);
  }
}

double Ranking::roc_auc(std::span<const uint32_t> draws) const {
  double area = 0;
  double last_yes = 0;
  double last_no = 0;
  sweep(draws, [&](float /*score*/, double yes, double no) {
    area += (no - last_no) * (yes + last_yes) / 2;
    last_yes = yes;
    last_no = no;
  });
  return last_yes == 0 || last_no == 0 ? std::numeric_limits<double>::quiet_NaN() : area / last_yes / last_no;
}

std::vector<OperatingPoint> Ranking::precision_recall_curve() const {
  const double support = std::count_if(rows_.begin(), rows_.end(), [](const Row& row) { return row.yes; });
  std::vector<OperatingPoint> curve;
  sweep({}, [&](float score, double yes, double no) {
    const Quality quality = quality_of(yes, yes + no, support);
    curve.push_back({score, quality.precision, quality.recall, static_cast<size_t>(yes + no)});
  });
  return curve;
}

std::optional<OperatingPoint> point_for_precision(std::span<const OperatingPoint> curve, double precision) {
  std::optional<OperatingPoint> best;
  for (const OperatingPoint& point : curve) {
    if (point.precision >= precision && (!best || point.recall > best->recall)) best = point;
  }
  return best;
}

std::vector<CalibrationBin> calibration(std::span<const Label> gold, std::span<const float> scores, size_t bins) {
  std::vector<CalibrationBin> table(bins);
  for (size_t row = 0; row < gold.size(); ++row) {
    CalibrationBin& bin = table[std::min(bins - 1, static_cast<size_t>(scores[row] * bins))];
    ++bin.rows;
    bin.mean_score += scores[row];
    bin.yes_share += gold[row];
  }
  std::erase_if(table, [](const CalibrationBin& bin) { return bin.rows == 0; });
  for (CalibrationBin& bin : table) {
    bin.mean_score /= bin.rows;
    bin.yes_share /= bin.rows;
  }
  return table;
}

}  // namespace seemly::metrics
