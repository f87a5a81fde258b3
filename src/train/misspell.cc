#include "train/misspell.h"

#include <algorithm>

#include "text/characters.h"

namespace seemly::train {
namespace {

constexpr size_t kShortestMisspelt = 4;

constexpr std::pair<std::string_view, std::string_view> kStandIns[] = {
    {"ck", "k"}, {"ck", "q"}, {"ck", "cc"}, {"c", "k"},    {"f", "ph"}, {"s", "z"}, {"u", "v"}, {"i", "y"},
    {"i", "l"},  {"i", "ee"}, {"er", "a"},  {"ing", "in"}, {"o", "0"},  {"i", "1"}, {"e", "3"}, {"a", "4"},
    {"s", "5"},  {"u", "oo"}, {"o", "u"},   {"a", "x"},    {"u", "x"},  {"i", "x"}};

char any_letter(Random& random) { return static_cast<char>('a' + random.below(26)); }

void use_stand_in(std::string& word, Random& random) {
  for (size_t tries = 0; tries < std::size(kStandIns); ++tries) {
    const auto& [letters, stand_in] = kStandIns[random.below(std::size(kStandIns))];
    const size_t place = word.find(letters);
    if (place == std::string::npos) continue;
    word.replace(place, letters.size(), stand_in);
    return;
  }
}

}  // namespace

std::string misspell(std::string_view word, Random& random) {
  std::string spelt(word);
  if (word.size() < kShortestMisspelt || !std::all_of(word.begin(), word.end(), text::is_lower)) return spelt;
  const size_t inner = 1 + random.below(word.size() - 2);
  switch (random.below(8)) {
    case 0:
      std::swap(spelt[inner], spelt[inner + 1]);
      break;
    case 1:
      spelt.erase(inner, 1);
      break;
    case 2:
      spelt.insert(inner, 1, spelt[inner]);
      break;
    case 3:
      spelt.insert(inner, 1, any_letter(random));
      break;
    case 4:
      spelt += any_letter(random);
      break;
    default:
      use_stand_in(spelt, random);
  }
  return spelt;
}

}  // namespace seemly::train
