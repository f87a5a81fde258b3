// Reruns the tables of two papers from SemEval-2019 Task 6: JTML (Torres and Vaca) and Hope (Pătraș et al.).

#ifndef SEEMLY_EVALUATE_REPRODUCE_H_
#define SEEMLY_EVALUATE_REPRODUCE_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/progress.h"

namespace seemly::evaluate {

struct ReproduceOptions {
  std::filesystem::path folder;      // Of OLID's files.
  std::vector<std::string> vectors;  // Each [word2vec=|fasttext=]FILE. A bare file takes the place of fastText's.
  bool stand_ins = false;            // Says that the vectors are not the published ones.
  std::vector<std::filesystem::path> lists;
  uint64_t seed = 1;
  size_t seeds = 1;  // The figures are means over this many, from `seed` up.
  bool quick = false;
  std::string only;  // "jtml", "hope" or empty.
};

// The tables as text, with the papers' figures beside ours. Every file is read before the long work starts.
std::string reproduce(const ReproduceOptions& options, const Progress& progress = {});

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_REPRODUCE_H_
