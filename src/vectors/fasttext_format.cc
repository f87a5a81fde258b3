#include "vectors/fasttext_format.h"

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

namespace seemly::vectors {
namespace {

constexpr std::string_view kMagic = "\xBA\x16\x4F\x2F";
constexpr int32_t kNewestVersion = 12;
constexpr int32_t kSupervised = 3;
constexpr std::string_view kLineEnd = "</s>";

#pragma pack(push, 4)
struct Preamble {
  int32_t magic, version;
  int32_t dimensions, window, epochs, least_count, negatives, word_ngrams, loss, model;
  int32_t buckets, shortest_ngram, longest_ngram, update_rate;
  double sampling;
  int32_t entries, words, labels;
  int64_t tokens, pruned_ngrams;
};
#pragma pack(pop)

// A word's vector is the mean of its rows of the matrix: its own, and one for each character n-gram.
class Recipes {
 public:
  explicit Recipes(const Preamble& preamble) : preamble_(preamble) {}

  void add(std::string_view word, int64_t own_row) {
    const size_t before = uses_.size();
    if (own_row >= 0) uses_.emplace_back(own_row, words_.size());
    if (word != kLineEnd && preamble_.buckets > 0) add_ngrams("<" + std::string(word) + ">");
    if (uses_.size() > before) words_.emplace_back(word, uses_.size() - before);
  }

  void read_matrix(Cursor& cursor, const Take& take) {
    const size_t dimensions = preamble_.dimensions;
    std::sort(uses_.begin(), uses_.end());
    std::vector<std::vector<float>> sums(words_.size());
    std::vector<float> values(dimensions);
    int64_t next_row = 0;
    for (const auto& [row, word] : uses_) {
      for (; next_row < row; ++next_row) cursor.bytes(dimensions * sizeof(float));
      if (next_row == row) cursor.floats(values);
      next_row = row + 1;
      sums[word].resize(dimensions);
      for (size_t i = 0; i < dimensions; ++i) sums[word][i] += values[i] / words_[word].second;
    }
    for (size_t word = 0; word < words_.size(); ++word) take(words_[word].first, sums[word]);
  }

 private:
  void add_ngrams(std::string_view marked) {
    const auto continues = [&](size_t at) { return at < marked.size() && (marked[at] & 0xC0) == 0x80; };
    for (size_t begin = 0; begin < marked.size(); ++begin) {
      if (continues(begin)) continue;
      uint32_t hash = 2166136261;
      size_t end = begin;
      for (int32_t length = 1; length <= preamble_.longest_ngram && end < marked.size(); ++length) {
        do {
          // FNV-1a, but fastText widens each byte with its sign.
          hash = (hash ^ static_cast<uint32_t>(static_cast<int8_t>(marked[end++]))) * 16777619;
        } while (continues(end));
        const bool only_a_mark = length == 1 && (begin == 0 || end == marked.size());
        if (length < preamble_.shortest_ngram || only_a_mark) continue;
        uses_.emplace_back(int64_t{preamble_.words} + hash % preamble_.buckets, words_.size());
      }
    }
  }

  Preamble preamble_;
  std::vector<std::pair<std::string, size_t>> words_;  // Each with its number of rows.
  std::vector<std::pair<int64_t, size_t>> uses_;       // A row, and a word that needs it.
};

Preamble read_preamble(Cursor& cursor) {
  auto preamble = cursor.value<Preamble>();
  if (preamble.version > kNewestVersion) cursor.fail("comes from a fastText newer than 0.9; use its .vec file");
  if (preamble.dimensions < 1 || std::cmp_greater(preamble.dimensions, kMostDimensions) || preamble.buckets < 0 ||
      preamble.words < 0 || preamble.words > preamble.entries || preamble.longest_ngram > 64) {
    cursor.fail("is damaged: its fastText header makes no sense");
  }
  // Classifiers of the older version stored a setting for n-grams that they never used.
  if (preamble.version < kNewestVersion && preamble.model == kSupervised) preamble.longest_ngram = 0;
  return preamble;
}

}  // namespace

bool is_fasttext_model(Cursor& cursor) { return cursor.peek(kMagic.size()) == kMagic; }

size_t read_fasttext_model(Cursor& cursor, const Wanted& wanted, const Take& take,
                           std::span<const std::string_view> vocabulary) {
  const Preamble preamble = read_preamble(cursor);
  Recipes recipes(preamble);
  std::unordered_set<std::string_view> lacking(vocabulary.begin(), vocabulary.end());
  for (int32_t entry = 0; entry < preamble.entries; ++entry) {
    const std::string_view word = cursor.until('\0');
    if (entry < preamble.words) {
      lacking.erase(word);
      if (wanted(word)) recipes.add(word, entry);
    }
    cursor.bytes(sizeof(int64_t) + sizeof(int8_t));  // Its count and kind.
  }
  for (const std::string_view word : vocabulary) {
    if (lacking.erase(word) > 0) recipes.add(word, -1);
  }

  if (preamble.pruned_ngrams >= 0 || cursor.value<int8_t>() != 0) {
    cursor.fail("is a quantised fastText model (.ftz); use the .bin or .vec file that it was made from");
  }
  const auto rows = cursor.value<int64_t>();
  const auto columns = cursor.value<int64_t>();
  if (rows != int64_t{preamble.words} + preamble.buckets || columns != preamble.dimensions) {
    cursor.fail("is damaged: its matrix does not fit its dictionary");
  }
  recipes.read_matrix(cursor, take);
  return preamble.dimensions;
}

}  // namespace seemly::vectors
