// How far figures would move on another sample of the same size. The same seed gives the same answer.

#ifndef SEEMLY_METRICS_RESAMPLING_H_
#define SEEMLY_METRICS_RESAMPLING_H_

#include <functional>
#include <span>
#include <vector>

#include "metrics/confusion.h"

namespace seemly::metrics {

struct Resampling {
  size_t rounds = 1000;
  uint64_t seed = 1;
};

struct Interval {
  double low = 0;
  double high = 0;
};

// Gives figures for a sample in which row i was drawn `draws[i]` times; NaN for one that the sample leaves undefined.
using Statistics = std::function<std::vector<double>(std::span<const uint32_t> draws)>;

// The 95% percentile bootstrap interval of each figure.
std::vector<Interval> bootstrap(size_t rows, const Statistics& statistics, const Resampling& resampling);

Confusion resampled_confusion(size_t classes, std::span<const Label> gold, std::span<const Label> predicted,
                              std::span<const uint32_t> draws);

struct PairedTest {
  double difference = 0;  // The first system's macro-F1 less the second's.
  Interval interval;      // Of the difference, from a paired bootstrap.
  double p_value = 1;     // Two-sided, from swapping the systems' answers row by row at random.
};

PairedTest paired_test(size_t classes, std::span<const Label> gold, std::span<const Label> first,
                       std::span<const Label> second, const Resampling& resampling);

}  // namespace seemly::metrics

#endif  // SEEMLY_METRICS_RESAMPLING_H_
