#ifndef SEEMLY_BASELINES_RULE_SCORER_H_
#define SEEMLY_BASELINES_RULE_SCORER_H_

#include "baselines/phrase_set.h"
#include "baselines/word_scorer.h"

namespace seemly::baselines {

using WordRun = std::span<const text::Word>;

struct Decision {
  size_t answer = 0;  // 0 or 1 for no or yes, else the class's place.
  std::string_view rule;
  WordRun evidence = {};
  WordRun more_evidence = {};
};

// A system of rules for one head. Its scores are 0 or 1, and they and their explanation come from one decision.
class RuleScorer : public WordScorer {
 public:
  void score(std::span<const std::string_view> texts, BatchScores& batch) const final;
  Explanation explain(std::string_view text, const FlagRule& flags) const final;
  bool gives_reasons() const final { return true; }

 protected:
  RuleScorer(model::ModelFile model, size_t scores);

  PhraseSet list(std::string_view name) const { return {lexicon(), file().text(name)}; }

  // `words` are those of `text`, and `batch` spells the unknown ones.
  virtual Decision decide(std::string_view text, WordRun words, const text::Words& batch) const = 0;
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_RULE_SCORER_H_
