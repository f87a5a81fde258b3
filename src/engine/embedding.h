#ifndef SEEMLY_ENGINE_EMBEDDING_H_
#define SEEMLY_ENGINE_EMBEDDING_H_

#include <cstdint>
#include <span>
#include <vector>

#include "engine/shape.h"
#include "model/model_file.h"
#include "text/words.h"

namespace seemly::engine {

// After the lexicon's words come a vector for unknown words and one for unknown names.
inline constexpr size_t kUnknownKinds = 2;

inline uint32_t own_vector_of(const text::Word& word, uint32_t lexicon_size) {
  return word.known() ? word.id : lexicon_size + (word.match == text::Match::kUnknownName ? 1 : 0);
}

// A model's word vectors. A known word has its own. An unknown word has that of its kind plus the mean of its
// character n-grams' vectors.
class Embedding {
 public:
  // What a word's vector is made from.
  struct Recipe {
    uint32_t own = 0;
    std::vector<uint32_t> ngrams;
  };

  Embedding(const model::ModelFile& file, const Shape& shape, uint32_t lexicon_size);

  // The same for all words that have the same vector.
  uint64_t key_of(const text::Words& words, const text::Word& word) const;

  // Also starts to fetch the ingredients from memory.
  void prepare(const text::Words& words, const text::Word& word, Recipe& recipe) const;

  // Writes `dimensions` values.
  void make(const Recipe& recipe, int16_t* vector) const;

 private:
  size_t dimensions_;
  uint32_t lexicon_size_;
  uint32_t ngram_buckets_;
  std::span<const int8_t> own_;
  std::span<const float> own_scales_;
  std::span<const int8_t> ngrams_;
  float ngram_scale_;
};

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_EMBEDDING_H_
