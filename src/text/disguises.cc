#include "text/disguises.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "text/characters.h"

namespace seemly::text {
namespace {

constexpr size_t kLongestReading = 32;
// Only this many places in a word are tried both ways, which bounds the lookups for any spelling.
constexpr int kMostChoices = 4;

uint32_t better(const Lexicon& lexicon, uint32_t a, uint32_t b) {
  return lexicon.standing(b) < lexicon.standing(a) ? b : a;
}

// Bit i of `doubled` keeps two letters of the i-th repeated run; other runs shrink to one.
uint32_t find_shrunk(const Lexicon& lexicon, std::string_view spelling, unsigned doubled) {
  uint64_t state = 0;
  bool repeating = false;
  char previous = 0;
  for (const char letter : spelling) {
    const bool repeat = letter == previous;
    const bool second = repeat & !repeating;
    const bool kept = repeat == (second & ((doubled & 1) != 0));
    doubled >>= unsigned{second};
    state ^= (state ^ Lexicon::extend(state, letter)) & -uint64_t{kept};
    repeating = repeat;
    previous = letter;
  }
  return lexicon.find_sought(state);
}

}  // namespace

char leet_letter(char c) {
  if (is_digit(c)) return "oi2easgtbg"[c - '0'];
  return c == '@' ? 'a' : c == '$' ? 's' : c == '!' ? 'i' : c;
}

uint32_t unstretch(const Lexicon& lexicon, std::string_view spelling, bool doubles_too) {
  int runs = 0;
  bool tripled = false;
  bool repeating = false;
  for (size_t i = 1; i < spelling.size(); ++i) {
    const bool repeat = spelling[i] == spelling[i - 1];
    tripled |= repeat & repeating;
    runs += repeat & !repeating;
    repeating = repeat;
  }
  uint32_t best = Lexicon::kAbsent;
  if (runs == 0 || !(tripled || doubles_too)) return best;
  const bool last_is_spelling = !tripled && runs <= kMostChoices;
  for (unsigned doubled = 0; doubled < (1U << std::min(runs, kMostChoices)) - last_is_spelling; ++doubled) {
    best = better(lexicon, best, find_shrunk(lexicon, spelling, doubled));
  }
  return best;
}

uint32_t unleet(const Lexicon& lexicon, std::string_view spelling) {
  uint32_t best = Lexicon::kAbsent;
  if (spelling.size() > kLongestReading) return best;
  char letters[kLongestReading];
  std::transform(spelling.begin(), spelling.end(), letters, leet_letter);
  const std::string_view reading(letters, spelling.size());
  if (reading == spelling) return best;

  std::array<size_t, kMostChoices> ones{};  // Each may be an i or an l.
  int choices = 0;
  for (size_t i = 0; i < spelling.size() && choices < kMostChoices; ++i) {
    if (spelling[i] == '1') ones[choices++] = i;
  }
  for (unsigned as_l = 0; as_l < 1U << choices; ++as_l) {
    for (int i = 0; i < choices; ++i) letters[ones[i]] = (as_l >> i & 1) != 0 ? 'l' : 'i';
    best = better(lexicon, best,
                  lexicon.find_sought(std::accumulate(reading.begin(), reading.end(), uint64_t{0}, Lexicon::extend)));
  }
  if (best != Lexicon::kAbsent) return best;
  std::replace_copy(spelling.begin(), spelling.end(), letters, '1', 'i');
  std::transform(letters, letters + reading.size(), letters, leet_letter);
  return unstretch(lexicon, reading, /*doubles_too=*/false);
}

uint32_t unmask(const Lexicon& lexicon, std::string_view spelling, bool everyday_too) {
  uint32_t best = Lexicon::kAbsent;
  if (spelling.size() > kShortWord) return best;
  // Candidates are compared whole, as numbers with the masked places cleared.
  char letters[kShortWord] = {};
  char shown[kShortWord] = {};
  for (size_t i = 0; i < spelling.size(); ++i) {
    if (!is_alphanumeric(spelling[i]) && spelling[i] != '\'') continue;
    letters[i] = leet_letter(spelling[i]);
    shown[i] = '\xFF';
  }
  const auto search = [&](bool sensitive) {
    const bool initial_shown = is_lower(letters[0]);
    for (char initial = initial_shown ? letters[0] : 'a'; initial <= (initial_shown ? letters[0] : 'z'); ++initial) {
      for (const Lexicon::Packed& word : lexicon.packed_words(sensitive, spelling.size(), initial)) {
        if ((word.letters[0] & load<uint64_t>(shown)) == load<uint64_t>(letters) &&
            (word.letters[1] & load<uint64_t>(shown + 8)) == load<uint64_t>(letters + 8)) {
          best = better(lexicon, best, word.id);
          break;  // The rest are rarer.
        }
      }
    }
  };
  search(/*sensitive=*/true);
  if (best != Lexicon::kAbsent || everyday_too) search(/*sensitive=*/false);
  return everyday_too || lexicon.sensitive(best) ? best : Lexicon::kAbsent;
}

}  // namespace seemly::text
