#include "metrics/thresholds.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace seemly::metrics {
namespace {

constexpr float kLeastScore = 1e-6F;
constexpr int kCandidates = 200;
constexpr int kSweeps = 3;
constexpr double kKernelWidth = 0.6;  // Silverman's rule, for the logistic kernel.

// One row as a contest between the class being tuned and the strongest of the others.
struct Contest {
  Label gold = 0;
  Label rival = 0;
  double margin = 0;  // The tuned class wins while its log-threshold is below this.
};

double smoothed_f1_sum(std::span<const Contest> contests, Label tuned, double cut, double width,
                       std::span<const double> support) {
  std::vector<double> right(support.size());
  std::vector<double> predicted(support.size());
  for (const Contest& contest : contests) {
    const double share = 1 / (1 + std::exp((cut - contest.margin) / width));
    predicted[tuned] += share;
    predicted[contest.rival] += 1 - share;
    if (contest.gold == tuned) right[tuned] += share;
    if (contest.gold == contest.rival) right[contest.rival] += 1 - share;
  }
  double sum = 0;
  for (size_t label = 0; label < support.size(); ++label) {
    sum += quality_of(right[label], predicted[label], support[label]).f1;
  }
  return sum;
}

// The best log-threshold for one class while the others stand still.
double best_cut(std::span<const Contest> contests, Label tuned, double current, std::span<const double> support) {
  const double rows = contests.size();
  double low = contests[0].margin;
  double high = low;
  double mean = 0;
  double variance = 0;
  for (const Contest& contest : contests) {
    low = std::min(low, contest.margin);
    high = std::max(high, contest.margin);
    mean += contest.margin / rows;
  }
  if (low == high) return current;
  for (const Contest& contest : contests) variance += (contest.margin - mean) * (contest.margin - mean) / rows;
  const double width = kKernelWidth * std::sqrt(variance) * std::pow(rows, -0.2);

  double best = current;
  double best_sum = smoothed_f1_sum(contests, tuned, current, width, support);
  for (int step = 1; step < kCandidates; ++step) {
    const double cut = low + (high - low) * step / kCandidates;
    const double sum = smoothed_f1_sum(contests, tuned, cut, width, support);
    if (sum > best_sum) {
      best = cut;
      best_sum = sum;
    }
  }
  return best;
}

}  // namespace

std::vector<float> best_class_thresholds(size_t classes, std::span<const Label> gold, std::span<const float> scores) {
  std::vector<double> support(classes);
  for (const Label label : gold) ++support[label];
  std::vector<double> logs(scores.size());
  std::transform(scores.begin(), scores.end(), logs.begin(),
                 [](float score) { return std::log(std::max(kLeastScore, score)); });

  std::vector<double> cuts(classes);
  std::vector<Contest> contests(gold.size());
  // With two classes, the first one's cut settles everything.
  const size_t turns = classes == 2 ? 1 : kSweeps * classes;
  for (size_t turn = 0; turn < turns; ++turn) {
    const Label tuned = turn % classes;
    if (support[tuned] == 0 || support[tuned] == gold.size()) continue;
    for (size_t row = 0; row < gold.size(); ++row) {
      const double* row_logs = &logs[row * classes];
      contests[row] = {gold[row], 0, std::numeric_limits<double>::infinity()};
      for (Label rival = 0; rival < classes; ++rival) {
        const double margin = row_logs[tuned] - (row_logs[rival] - cuts[rival]);
        if (rival != tuned && margin < contests[row].margin) contests[row] = {gold[row], rival, margin};
      }
    }
    cuts[tuned] = best_cut(contests, tuned, cuts[tuned], support);
  }

  const double total =
      std::accumulate(cuts.begin(), cuts.end(), 0.0, [](double sum, double cut) { return sum + std::exp(cut); });
  std::vector<float> thresholds(classes);
  for (size_t label = 0; label < classes; ++label) {
    thresholds[label] = std::clamp<float>(std::exp(cuts[label]) / total, kLeastScore, 1 - kLeastScore);
  }
  return thresholds;
}

// A score p reaches t exactly when p / t reaches (1 - p) / (1 - t), so this is the case of two classes.
float best_threshold(std::span<const Label> gold, std::span<const float> scores) {
  std::vector<float> pairs;
  pairs.reserve(2 * scores.size());
  for (const float score : scores) pairs.insert(pairs.end(), {1 - score, score});
  return best_class_thresholds(2, gold, pairs)[1];
}

}  // namespace seemly::metrics
