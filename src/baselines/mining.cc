#include "baselines/mining.h"

#include <cmath>
#include <unordered_map>

namespace seemly::baselines {
namespace {

constexpr double kFewestTexts = 5;
constexpr double kStandardErrors = 2;

struct Tally {
  double texts = 0;
  double against = 0;  // The texts with the other answer.
  size_t last_row = SIZE_MAX;

  void add(size_t row, bool agrees) {
    if (row == last_row) return;
    last_row = row;
    ++texts;
    against += agrees ? 0 : 1;
  }

  bool stands_out_from(const Tally& all) const {
    const double usual = all.against / all.texts;
    const double expected = usual * texts;
    return texts >= kFewestTexts && usual > 0 && against <= expected / 2 &&
           expected - against >= kStandardErrors * std::sqrt(expected * (1 - usual));
  }
};

}  // namespace

Phrases mine_expressions(const dataset::Dataset& data, const Corpus& corpus, const model::Head& head, bool answer,
                         size_t longest) {
  // An expression is counted only if it grows from two that are frequent and did not qualify.
  std::unordered_map<std::u32string, Tally> open;
  Phrases found;
  for (size_t length = 1; length <= longest; ++length) {
    std::unordered_map<std::u32string, Tally> tallies;
    Tally all;
    for (size_t row = 0; row < data.size(); ++row) {
      if (!data.examples[row].has(head)) continue;
      const bool agrees = (data.examples[row].answer(head) == 1) == answer;
      all.add(row, agrees);
      const WordIds& ids = corpus.texts[row];
      for (size_t first = 0; first + length <= ids.size(); ++first) {
        const std::u32string expression(ids.begin() + first, ids.begin() + first + length);
        if (length == 1 || (open.contains(expression.substr(1)) && open.contains(expression.substr(0, length - 1)))) {
          tallies[expression].add(row, agrees);
        }
      }
    }
    open.clear();
    for (const auto& [expression, tally] : tallies) {
      if (tally.stands_out_from(all)) {
        std::string phrase;
        for (const char32_t id : expression) (phrase += phrase.empty() ? "" : " ") += corpus.lexicon.word(id);
        found.insert(phrase);
      } else if (tally.texts >= kFewestTexts) {
        open.emplace(expression, tally);
      }
    }
  }
  return found;
}

}  // namespace seemly::baselines
