#include "text/spaced_letters.h"

#include <algorithm>

namespace seemly::text {
namespace {

// Two or three initials spell some rare word more often than not.
constexpr size_t kLongEnoughForAnyWord = 4;
constexpr uint32_t kFrequentWords = 1000;

size_t longest_space(std::string_view text, uint32_t begin, uint32_t end) {
  size_t longest = 0;
  for (size_t current = 0; begin < end;) {
    const Character character = read_character(text, begin);
    current = character.kind == Kind::kSpace ? current + 1 : 0;
    longest = std::max(longest, current);
    begin = character.end;
  }
  return longest;
}

}  // namespace

void LetterJoiner::join(const Lexicon& lexicon, std::string_view text, size_t first, WordList& words) {
  original_.assign(words.begin() + first, words.end());
  words.resize(first);
  for (auto begin = original_.begin(); begin != original_.end();) {
    const auto end =
        std::find_if(begin, original_.end(), [&](const Word& word) { return word.single != begin->single; });
    if (begin->single && static_cast<size_t>(end - begin) >= kShortestRun) {
      add_run(lexicon, text, {begin, end}, words);
    } else {
      words.insert(words.end(), begin, end);
    }
    begin = end;
  }
}

// A wider space than the narrowest parts two words: "y o u  f o o l", "y.o.u f.o.o.l".
void LetterJoiner::add_run(const Lexicon& lexicon, std::string_view text, std::span<const Word> run, WordList& words) {
  gaps_.clear();
  for (size_t i = 1; i < run.size(); ++i) gaps_.push_back(longest_space(text, run[i - 1].end, run[i].begin));
  const size_t narrowest = *std::min_element(gaps_.begin(), gaps_.end());
  for (size_t begin = 0, end = 1; begin < run.size(); begin = end++) {
    while (end < run.size() && gaps_[end - 1] == narrowest) ++end;
    const std::span<const Word> letters = run.subspan(begin, end - begin);
    if (!add_spelt(lexicon, text, letters, /*with_signs=*/true, words) &&
        !add_spelt(lexicon, text, letters, /*with_signs=*/false, words)) {
      words.insert(words.end(), letters.begin(), letters.end());
    }
  }
}

// Signs between the letters may be letters too, as in "i d ! o t", or only separators.
bool LetterJoiner::add_spelt(const Lexicon& lexicon, std::string_view text, std::span<const Word> letters,
                             bool with_signs, WordList& words) {
  if (letters.size() == 1) return false;
  characters_.clear();
  for (uint32_t position = letters.front().begin; position < letters.back().end;) {
    Character character = read_character(text, position);
    character.capital = false;
    if (character.alphanumeric() || (with_signs && character.kind == Kind::kSign)) characters_.push_back(character);
    position = character.end;
  }
  if (with_signs && characters_.size() == letters.size()) return false;
  const size_t before = words.size();
  transcript_.read(characters_);
  if (!respeller_.add_words(lexicon, transcript_, /*run_together=*/true, words)) return false;
  const uint32_t id = words.back().id;
  if (characters_.size() >= kLongEnoughForAnyWord || id < kFrequentWords || lexicon.sensitive(id)) return true;
  words.resize(before);
  return false;
}

}  // namespace seemly::text
