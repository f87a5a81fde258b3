#include "classify/familiarity.h"

#include <algorithm>

#include "text/characters.h"

namespace seemly {
namespace {

// A word's weight is roughly twice the natural log of how much likelier its kind is at home than abroad.
constexpr uint32_t kCommonWords = 2000;
constexpr uint32_t kOrdinaryWords = 8000;
constexpr int8_t kCommon = 5;
constexpr int8_t kCommonButShort = 1;  // Every language has most two-letter words.
constexpr int8_t kOrdinary = 1;
constexpr int8_t kRare = -2;
constexpr int8_t kUnknown = -4;
constexpr int8_t kUnknownName = -1;
constexpr int8_t kUnknownAlphabet = -6;
constexpr int64_t kUnfamiliarBelow = -10;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Numbers, mentions and emoji belong to no language.
bool is_neutral(std::string_view spelling) {
  return text::is_digit(spelling[0]) || text::is_digit(spelling.back()) || spelling[0] == '@' ||
         spelling[0] == '\xE2' || spelling[0] == '\xF0' || spelling == text::kLinkWord;
}

}  // namespace

Familiarity::Familiarity(const text::Lexicon& lexicon) : of_word_(lexicon.size(), kRare) {
  for (uint32_t id = 0; id < lexicon.size(); ++id) {
    const std::string_view spelling = lexicon.word(id);
    if (spelling.empty() || is_neutral(spelling)) {
      of_word_[id] = 0;
    } else if (id < kCommonWords) {
      of_word_[id] = spelling.size() > 2 ? kCommon : kCommonButShort;
    } else if (id < kOrdinaryWords) {
      of_word_[id] = kOrdinary;
    }
  }
}

int64_t Familiarity::evidence(const text::Words& words, std::span<const text::Word> some) const {
  int64_t sum = 0;
  for (const text::Word& word : some) {
    if (word.known()) [[likely]] {
      sum += word.match == text::Match::kExact ? of_word_[word.id] : 0;
      continue;
    }
    const std::string_view spelling = words.unknown_spelling(word);
    if (spelling.empty() || is_neutral(spelling)) continue;
    if (!std::all_of(spelling.begin(), spelling.end(), is_ascii)) {
      sum += kUnknownAlphabet;
    } else {
      sum += word.match == text::Match::kUnknownName ? kUnknownName : kUnknown;
    }
  }
  return sum;
}

bool Familiarity::unfamiliar(int64_t evidence) { return evidence < kUnfamiliarBelow; }

}  // namespace seemly
