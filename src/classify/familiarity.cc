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
  if (!text::is_ascii(std::accumulate(spelling.begin(), spelling.end(), char{}, std::bit_or<char>())))
    return kUnknownAlphabet;
  return match == text::Match::kUnknownName ? kUnknownName : kUnknown;
}

}  // namespace

Familiarity::Familiarity(const text::Lexicon& lexicon) : of_word_(lexicon.size() + 1) {
  const Band* band = kBands;
  for (uint32_t id = 0; id < lexicon.size(); ++id) {
    if (id == band->end) ++band;
    const std::string_view spelling = lexicon.word(id);
    if (!spelling.empty() && !is_neutral(spelling))
      of_word_[id] = band->by_size[std::clamp<size_t>(spelling.size(), 2, 4) - 2];
  }
}

void Familiarity::weigh(const text::Words& words, std::vector<int32_t>& running) const {
  running.resize(words.all.size() + 1);
  const int8_t* of_word = of_word_.data();
  const uint32_t disguised = of_word_.size() - 1;
  int32_t* next = running.data();
  int32_t sum = *next++ = 0;
  for (const text::Word& word : words.all) {
    sum += of_word[std::min(word.id | -uint32_t{word.match != text::Match::kExact}, disguised)];
    if (!word.known()) [[unlikely]]
      sum += weight_of_unknown(words.unknown_spelling(word), word.match);
    *next++ = sum;
  }
}

bool Familiarity::unfamiliar(int64_t evidence) { return evidence < kUnfamiliarBelow; }

}  // namespace seemly
