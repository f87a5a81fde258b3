#include "classify/scorer.h"

#include <algorithm>

#include "text/tokenizer.h"

namespace seemly {

Explanation Scorer::explain(std::string_view text, const FlagRule& flags) const {
  text::Words words;
  text::Tokenizer().tokenize(text::Lexicon(), text::Disguises::kKeep, {&text, 1}, words);
  std::vector<std::string_view> alone;
  for (const text::Word& word : words.all) alone.push_back(text.substr(word.begin, word.end - word.begin));
  const size_t count = outputs().scores.size();
  BatchScores batch;
  batch.reset(alone.size(), count);
  score(alone, batch);

  Explanation explanation;
  for (size_t i = 0; i < alone.size(); ++i) {
    const float* scores = &batch.scores[i * count];
    float highest = 0;
    for (size_t place = 0; place < count; ++place) {
      if (outputs().scores[place].flags) highest = std::max(highest, scores[place]);
    }
    // Thresholds differ between models, so the halves of the scale are set by the verdict.
    explanation.words.push_back({words.all[i].begin, words.all[i].end, (highest + (flags(scores) ? 1.0F : 0.0F)) / 2});
  }
  return explanation;
}

}  // namespace seemly
