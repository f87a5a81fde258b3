// The seven rule systems of Pătraș, Lungu, Gîfu and Trandabăț (2019). docs/papers.md lists our readings of what
// their paper leaves open. A model holds its lists, so scoring needs neither the files nor WordNet.

#ifndef SEEMLY_BASELINES_RULES_H_
#define SEEMLY_BASELINES_RULES_H_

#include <filesystem>
#include <memory>
#include <vector>

#include "classify/scorer.h"
#include "dataset/dataset.h"

namespace seemly::baselines {

struct RuleOptions {
  std::vector<std::filesystem::path> lists = {};  // Of offensive words and phrases, for rules-a2 and rules-a3.
  uint64_t seed = 1;                              // For the guesses of rules-a1.
};

// `system` is rules-a1, rules-a2, rules-a3, rules-b1, rules-b2, rules-b3 or rules-c.
model::ModelFile train_rules(std::string_view system, const dataset::Dataset& data, const RuleOptions& options);

std::shared_ptr<const Scorer> load_rules(model::ModelFile file);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_RULES_H_
