#include "classify/familiarity.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "text/characters.h"

namespace seemly {
namespace {

// A word's weight is roughly twice the natural log of how much likelier its kind is in English than in Danish, German
// and Turkish. Short words say less, since every language has most of them.
struct Band {
  uint32_t end;       // Of its ranks.
  int8_t by_size[3];  // Up to two letters, three, and more.
};
constexpr Band kBands[] = {{60, {3, 5, 7}},     {500, {3, 2, 7}},     {2000, {-2, 2, 5}},
                           {8000, {-4, -3, 4}}, {25000, {-4, -4, 0}}, {UINT32_MAX, {-2, -3, -3}}};
constexpr int8_t kUnknown = -4;
constexpr int8_t kUnknownName = -3;
constexpr int8_t kUnknownAlphabet = -9;
constexpr int64_t kUnfamiliarBelow = -16;

// Numbers, mentions and emoji belong to no language.
inline bool is_neutral(std::string_view spelling) {
  return text::is_digit(spelling[0]) || text::is_digit(spelling.back()) || spelling[0] == '@' ||
         spelling[0] == '\xE2' || spelling[0] == '\xF0' || spelling == text::kLinkWord;
}

int weight_of_unknown(std::string_view spelling, text::Match match) {
  if (spelling.empty() || is_neutral(spelling)) return 0;
  if (!std::all_of(spelling.begin(), spelling.end(), [](char c) { return text::is_ascii(c); })) return kUnknownAlphabet;
  return match == text::Match::kUnknownName ? kUnknownName : kUnknown;
}

}  // namespace

Familiarity::Familiarity(const text::Lexicon& lexicon) : of_word_(lexicon.size()) {
  const Band* band = kBands;
  for (uint32_t id = 0; id < lexicon.size(); ++id) {
    if (id == band->end) ++band;
    const std::string_view spelling = lexicon.word(id);
    if (!spelling.empty() && !is_neutral(spelling))
      of_word_[id] = band->by_size[std::clamp<size_t>(spelling.size(), 2, 4) - 2];
  }
  of_word_.push_back(kUnknownAlphabet);
}

int64_t Familiarity::evidence(const text::Words& words, std::span<const text::Word> some) const {
  const int8_t* of_word = of_word_.data();
  int64_t sum = 0;
  for (const text::Word& word : some) {
    if (word.match == text::Match::kExact) [[likely]] {
      sum += of_word[word.id];
    } else if (!word.known()) {
      sum += weight_of_unknown(words.unknown_spelling(word), word.match);
    }
  }
  return sum;
}

bool Familiarity::unfamiliar(int64_t evidence) { return evidence < kUnfamiliarBelow; }

// Most texts pass even if every word that is not exactly known counts as badly as any can, and that needs no branch.
void Familiarity::find_unfamiliar(const text::Words& words, uint8_t* verdicts) const {
  thread_local Table<int32_t> running_totals;
  running_totals.resize(words.all.size() + 1);
  const int8_t* of_word = of_word_.data();
  const uint32_t worst = of_word_.size() - 1;
  const auto least_weight = [=](const text::Word& word) {
    return of_word[std::min(word.id | -uint32_t{word.match != text::Match::kExact}, worst)];
  };
  running_totals[0] = 0;
  std::transform_inclusive_scan(words.all.begin(), words.all.end(), running_totals.begin() + 1, std::plus(),
                                least_weight, int32_t{0});
  for (size_t i = 0; i + 1 < words.text_starts.size(); ++i) {
    verdicts[i] = unfamiliar(running_totals[words.text_starts[i + 1]] - running_totals[words.text_starts[i]]) &&
                  unfamiliar(evidence(words, words.of_text(i)));
  }
}

}  // namespace seemly
