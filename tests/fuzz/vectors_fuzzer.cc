// Input: a choice of words to want, then a file of word vectors.
#include <algorithm>
#include <cmath>
#include <set>

#include "fuzz/harness.h"
#include "vectors/word_vectors.h"

namespace seemly::fuzz {

void try_input(std::string_view input) {
  static constexpr std::string_view kVocabulary[] = {"tea", "café", "", "\xFF", "</s>"};
  const size_t skipped = take_choice(input, 3);
  const MemoryFile file(input);
  std::set<std::string, std::less<>> allowed(std::begin(kVocabulary), std::end(kVocabulary));
  std::set<size_t> sizes;
  const auto wanted = [&](std::string_view word) {
    if (word.size() % 2 + 1 == skipped) return false;
    allowed.emplace(word);
    return true;
  };
  const auto take = [&](std::string_view word, std::span<const float> vector) {
    require(allowed.contains(word), "only wanted words are taken");
    require(std::ranges::all_of(vector, [](float value) { return std::isfinite(value); }), "vectors are finite");
    sizes.insert(vector.size());
  };
  try {
    sizes.insert(vectors::read_word_vectors(file.path(), wanted, take, kVocabulary));
  } catch (const Error&) {
    return;
  }
  require(sizes.size() == 1 && !sizes.contains(0), "every vector has the file's dimensions");
}

}  // namespace seemly::fuzz
