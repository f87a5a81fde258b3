// What include/seemly promises of a result, whatever the text, model and policy.
#ifndef SEEMLY_TESTS_FUZZ_RESULT_RULES_H_
#define SEEMLY_TESTS_FUZZ_RESULT_RULES_H_

#include "fuzz/harness.h"
#include "seemly/classifier.h"

namespace seemly::fuzz {

inline void require_share(float score) { require(score >= 0 && score <= 1, "scores are from 0 to 1"); }

template <typename Part>
void require_in_order(const std::vector<Part>& parts, std::string_view text) {
  size_t position = 0;
  for (const Part& part : parts) {
    require(position <= part.begin && part.end <= text.size(), "parts are in order, apart and inside their text");
    require(part.begin < part.end || text.empty(), "no part is empty");
    require_share(part.score);
    position = part.end;
  }
}

inline Result checked_result(const Classifier& classifier, std::string_view text, bool sentences = true) {
  Result result = classifier.classify(text, {.spans = true, .sentences = sentences});
  require(result.scores.size() == classifier.score_names().size(), "each score has a name");
  for (const float score : result.scores) require_share(score);
  require_share(result.flagged_share);
  const bool flagged = result.flagged == true;
  require(flagged == !result.spans.empty(), "flagged texts, and no others, have spans");
  require(flagged || !(result.blocked || result.target), "only a flagged text is blocked or has a target");
  require_in_order(result.spans, text);
  require_in_order(result.sentences, text);
  return result;
}

}  // namespace seemly::fuzz

#endif  // SEEMLY_TESTS_FUZZ_RESULT_RULES_H_
