#ifndef SEEMLY_DATASET_DATASET_H_
#define SEEMLY_DATASET_DATASET_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/info.h"
#include "seemly/result.h"

namespace seemly::dataset {

struct Example {
  std::string text;
  // One for each score, from 0 to 1. All of a head's are NaN when the row has no label for it.
  std::vector<float> labels;
  float weight = 1;
  std::optional<std::vector<Span>> spans = {};  // In bytes. Absent: not known which words offend.
  std::string id = {};

  bool has(const model::Head& head) const { return !std::isnan(labels[head.first]); }

  // The label as Outputs::decide gives it: 0 or 1 for no or yes, else the likeliest class's place in the head.
  size_t answer(const model::Head& head) const;
};

// Labelled texts, in memory.
struct Dataset {
  model::Outputs outputs;
  std::vector<Example> examples;
  std::string source;  // The files' names, without folders.
  size_t skipped = 0;  // Rows of those files that had no text or no label.

  size_t size() const { return examples.size(); }
  std::vector<std::string_view> texts() const;
  Dataset subset(std::span<const size_t> rows) const;
};

struct Split {
  Dataset kept;
  Dataset held_out;
};

// Holds out about `share` of the rows, stratified by their labels. Repeats of a text stay on one side.
Split split(const Dataset& data, double share, uint64_t seed);

// Deals the rows into `count` folds by the same rules, and gives each row's fold.
std::vector<size_t> folds(const Dataset& data, size_t count, uint64_t seed);

// The development split that every system is tuned on: a fixed tenth, whatever the training seed.
inline Split development_split(const Dataset& data) { return split(data, 0.1, 0); }

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_DATASET_H_
