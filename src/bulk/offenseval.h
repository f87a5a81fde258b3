#ifndef SEEMLY_BULK_OFFENSEVAL_H_
#define SEEMLY_BULK_OFFENSEVAL_H_

#include <string_view>

#include "model/info.h"
#include "seemly/classifier.h"

namespace seemly::bulk {

// Decides one of OffensEval's levels for any text, whatever the levels above it say.
class OffensEvalLevel {
 public:
  // Throws UsageError unless the task is a, b or c and the model can decide it.
  OffensEvalLevel(const Classifier& classifier, std::string_view task);

  std::string_view label(const Result& result) const;

 private:
  const model::Outputs& outputs_;
  const model::Head* head_ = nullptr;  // Null for level A, which is the verdict.
};

// Whether the model has a score that can flag a text.
bool gives_verdicts(const Classifier& classifier);

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_OFFENSEVAL_H_
