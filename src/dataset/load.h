#ifndef SEEMLY_DATASET_LOAD_H_
#define SEEMLY_DATASET_LOAD_H_

#include <filesystem>
#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "records/options.h"

namespace seemly::dataset {

struct LoadOptions {
  records::ReadOptions read = {};
  std::vector<std::string> labels = {};    // Each COLUMN[=SCORE]. None: the one column that looks like labels.
  std::vector<std::string> positive = {};  // The values that count as yes; every other value is then no.
  std::filesystem::path gold = {};         // A table of ids and labels, with or without a header, joined on id.
  std::string weight_column = {};
  // Holds [[begin, end, score], ...], [[begin, end], ...] or a list of offsets, all in code points.
  std::string span_column = {};
  // Set for a file that stands beside training data with these outputs. It may then lack some of `labels`.
  const model::Outputs* part_of = nullptr;
};

// Reads labelled texts from files, folders or "-" for standard input. Rows without text or without any label are
// counted in Dataset::skipped. Throws Error, naming the file and line, for anything that it cannot understand.
// With no paths, a `gold` file gives its labels alone, and their texts are empty.
Dataset load(const std::vector<std::filesystem::path>& paths, const LoadOptions& options);

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_LOAD_H_
