#include "baselines/rule_scorer.h"

#include <fmt/core.h>

#include "seemly/error.h"

namespace seemly::baselines {

RuleScorer::RuleScorer(model::ModelFile model, size_t scores) : WordScorer(std::move(model)) {
  if (outputs().heads.size() != 1 || outputs().scores.size() != scores) {
    throw Error("the model is damaged: its scores are not those of its rules");
  }
}

void RuleScorer::score(std::span<const std::string_view> texts, BatchScores& batch) const {
  const text::Words& words = plain_words(lexicon(), texts);
  const size_t width = outputs().scores.size();
  for (size_t text = 0; text < texts.size(); ++text) {
    const size_t answer = decide(texts[text], words.of_text(text), words).answer;
    if (width == 1) {
      batch.scores[text] = answer;
    } else {
      batch.scores[text * width + answer] = 1;
    }
  }
}

Explanation RuleScorer::explain(std::string_view text, const FlagRule& /*flags*/) const {
  const text::Words& words = plain_words(lexicon(), {&text, 1});
  const Decision decision = decide(text, words.all, words);
  Explanation explanation{{}, std::string(decision.rule)};
  for (const WordRun run : {decision.evidence, decision.more_evidence}) {
    if (run.empty()) continue;
    explanation.reason += fmt::format("{} \"{}\"", run.data() == decision.evidence.data() ? ":" : ",",
                                      text.substr(run.front().begin, run.back().end - run.front().begin));
  }
  if (decision.answer == 0 || !outputs().scores[0].flags) return explanation;
  // The first match decides, but whoever censors needs every one.
  for (WordRun rest = words.all; !rest.empty();) {
    const Decision next = decide(text, rest, words);
    if (next.answer == 0 || next.evidence.empty()) break;
    for (const text::Word& word : next.evidence) explanation.words.push_back({word.begin, word.end, 1});
    rest = rest.subspan(next.evidence.data() + next.evidence.size() - rest.data());
  }
  return explanation;
}

}  // namespace seemly::baselines
