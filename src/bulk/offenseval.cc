#include "bulk/offenseval.h"

#include <fmt/core.h>

#include "classify/any_scorer.h"

namespace seemly::bulk {

OffensEvalLevel::OffensEvalLevel(const Classifier& classifier, std::string_view task)
    : outputs_(scorer_of(classifier).outputs()) {
  if (task != "a" && task != "b" && task != "c")
    throw UsageError(fmt::format("--task is '{}'; expected a, b or c", task));
  if (task != "a") head_ = outputs_.find_head(task == "b" ? model::kTargeted : model::kTargetHead);
  if (task == "a" ? !gives_verdicts(classifier) : head_ == nullptr || head_->size != (task == "b" ? 1 : 3)) {
    throw UsageError(fmt::format("the model was not trained for task {}; `seemly inspect` lists its scores", task));
  }
}

std::string_view OffensEvalLevel::label(const Result& result) const {
  if (head_ == nullptr) return result.flagged == true ? "OFF" : "NOT";
  const size_t answer = outputs_.decide(*head_, result.scores.data());
  if (head_->binary()) return answer == 1 ? "TIN" : "UNT";
  constexpr std::string_view kTargets[] = {"IND", "GRP", "OTH"};
  return kTargets[answer];
}

bool gives_verdicts(const Classifier& classifier) { return classifier.classify("hello").flagged.has_value(); }

}  // namespace seemly::bulk
