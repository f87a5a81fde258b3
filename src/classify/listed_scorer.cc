#include "classify/listed_scorer.h"

#include <algorithm>

#include "classify/cnn_scorer.h"
#include "text/phrase_lists.h"
#include "text/tokenizer.h"

namespace seemly {
namespace {

// For the systems that split words in their own way: they get the text with its allowed phrases blanked out.
class ListedScorer final : public Scorer {
 public:
  ListedScorer(std::shared_ptr<const Scorer> unlisted, const Policy& policy)
      : Scorer(unlisted->file()), unlisted_(std::move(unlisted)), lists_(no_words_, policy.allowed, policy.blocked) {}

  void score(std::span<const std::string_view> texts, BatchScores& batch) const override {
    std::vector<std::string> blanked(texts.begin(), texts.end());
    for (const Hit& hit : blank(texts, blanked)) batch.blocked[hit.text] |= hit.blocked;
    unlisted_->score(std::vector<std::string_view>(blanked.begin(), blanked.end()), batch);
  }

  Explanation explain(std::string_view text, const FlagRule& flags) const override {
    std::string blanked(text);
    const std::vector<Hit> hits = blank({&text, 1}, {&blanked, 1});
    BatchScores batch;
    batch.reset(1, outputs().scores.size());
    const std::string_view rest = blanked;
    unlisted_->score({&rest, 1}, batch);
    Explanation explanation = unlisted_->explain(rest, flags);
    if (!flags(batch.scores.data())) explanation.words.clear();
    for (const Hit& hit : hits) {
      if (!hit.blocked) continue;
      explanation.part_starts.push_back(explanation.words.size());
      explanation.words.push_back({hit.begin, hit.end, 1});
    }
    return explanation;
  }

  bool gives_reasons() const override { return unlisted_->gives_reasons(); }

 private:
  using Hit = text::PhraseLists::Hit;

  std::vector<Hit> blank(std::span<const std::string_view> texts, std::span<std::string> copies) const {
    text::Words words;
    std::vector<Hit> hits;
    text::Tokenizer().tokenize(lists_.lexicon(), text::Disguises::kUndo, texts, words);
    lists_.apply(texts, words, hits);
    for (const Hit& hit : hits) {
      if (!hit.blocked) std::fill_n(copies[hit.text].begin() + hit.begin, hit.end - hit.begin, ' ');
    }
    return hits;
  }

  std::shared_ptr<const Scorer> unlisted_;
  text::Lexicon no_words_;
  text::PhraseLists lists_;
};

}  // namespace

std::shared_ptr<const Scorer> with_lists(std::shared_ptr<const Scorer> scorer, const Policy& policy) {
  if (policy.allowed.empty() && policy.blocked.empty()) return scorer;
  if (const auto* cnn = dynamic_cast<const CnnScorer*>(scorer.get())) return std::make_shared<CnnScorer>(*cnn, policy);
  return std::make_shared<ListedScorer>(std::move(scorer), policy);
}

}  // namespace seemly
