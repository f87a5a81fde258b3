#include "metrics/resampling.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/random.h"

namespace seemly::metrics {
namespace {

constexpr double kTail = 0.025;
constexpr double kRoundingError = 1e-12;

double quantile(std::span<const double> sorted, double share) {
  if (sorted.empty()) return std::numeric_limits<double>::quiet_NaN();
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - below);
}

}  // namespace

std::vector<Interval> bootstrap(size_t rows, const Statistics& statistics, const Resampling& resampling) {
  Random random(resampling.seed);
  std::vector<std::vector<double>> samples;
  std::vector<uint32_t> draws;
  for (size_t round = 0; round < resampling.rounds; ++round) {
    draws.assign(rows, 0);
    for (size_t draw = 0; draw < rows; ++draw) ++draws[random.below(rows)];
    const std::vector<double> figures = statistics(draws);
    samples.resize(figures.size());
    for (size_t figure = 0; figure < figures.size(); ++figure) {
      if (!std::isnan(figures[figure])) samples[figure].push_back(figures[figure]);
    }
  }
  std::vector<Interval> intervals;
  for (std::vector<double>& sample : samples) {
    std::sort(sample.begin(), sample.end());
    intervals.push_back({quantile(sample, kTail), quantile(sample, 1 - kTail)});
  }
  return intervals;
}

Confusion resampled_confusion(size_t classes, std::span<const Label> gold, std::span<const Label> predicted,
                              std::span<const uint32_t> draws) {
  Confusion confusion(classes);
  for (size_t row = 0; row < gold.size(); ++row) confusion.add(gold[row], predicted[row], draws[row]);
  return confusion;
}

PairedTest paired_test(size_t classes, std::span<const Label> gold, std::span<const Label> first,
                       std::span<const Label> second, const Resampling& resampling) {
  const double difference = macro_f1(classes, gold, first) - macro_f1(classes, gold, second);
  const auto resampled_difference = [&](std::span<const uint32_t> draws) {
    return std::vector{resampled_confusion(classes, gold, first, draws).macro().f1 -
                       resampled_confusion(classes, gold, second, draws).macro().f1};
  };

  Random random(resampling.seed);
  size_t as_large = 0;
  for (size_t round = 0; round < resampling.rounds; ++round) {
    Confusion sides[] = {Confusion(classes), Confusion(classes)};
    for (size_t row = 0; row < gold.size(); ++row) {
      const size_t side = random.below(2);
      sides[side].add(gold[row], first[row]);
      sides[1 - side].add(gold[row], second[row]);
    }
    if (std::abs(sides[0].macro().f1 - sides[1].macro().f1) >= std::abs(difference) - kRoundingError) ++as_large;
  }
  return {difference, bootstrap(gold.size(), resampled_difference, resampling).at(0),
          static_cast<double>(as_large + 1) / static_cast<double>(resampling.rounds + 1)};
}

}  // namespace seemly::metrics
