#ifndef SEEMLY_BASELINES_WORD_SCORER_H_
#define SEEMLY_BASELINES_WORD_SCORER_H_

#include "classify/scorer.h"
#include "text/lexicon.h"
#include "text/words.h"

namespace seemly::baselines {

inline constexpr char kWordsTensor[] = "words";

// Words as the papers' systems read them: folded, but with no disguise undone.
// The result belongs to the calling thread, and lasts until its next call.
const text::Words& plain_words(const text::Lexicon& lexicon, std::span<const std::string_view> texts);

// A system whose file lists the words that it knows.
class WordScorer : public Scorer {
 protected:
  explicit WordScorer(model::ModelFile model)
      : Scorer(std::move(model)), lexicon_(std::string(file().text(kWordsTensor))) {}

  const text::Lexicon& lexicon() const { return lexicon_; }

 private:
  text::Lexicon lexicon_;
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_WORD_SCORER_H_
