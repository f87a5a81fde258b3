#include "engine/embedding.h"

#include "engine/kernels.h"
#include "text/ngrams.h"

namespace seemly::engine {

Embedding::Embedding(const model::ModelFile& file, const Shape& shape, uint32_t lexicon_size)
    : dimensions_(shape.dimensions),
      lexicon_size_(lexicon_size),
      ngram_buckets_(shape.ngram_buckets),
      own_(file.values<int8_t>("embedding.weight", (lexicon_size + kUnknownKinds) * dimensions_)),
      own_scales_(file.values<float>("embedding.scale", lexicon_size + kUnknownKinds)),
      ngrams_(file.values<int8_t>("ngrams.weight", shape.ngram_buckets * dimensions_)),
      ngram_scale_(file.values<float>("ngrams.scale", 1)[0]) {}

uint64_t Embedding::key_of(const text::Words& words, const text::Word& word) const {
  const bool has_ngrams = !word.known() && ngram_buckets_ > 0 && text::has_ngrams(words.unknown_spelling(word));
  return own_vector_of(word, lexicon_size_) + (has_ngrams ? text::hash(words.unknown_spelling(word)) : 0);
}

void Embedding::prepare(const text::Words& words, const text::Word& word, Recipe& recipe) const {
  const auto prefetch = [&](std::span<const int8_t> table, size_t row) {
    __builtin_prefetch(&table[row * dimensions_]);
    __builtin_prefetch(&table[(row + 1) * dimensions_ - 1]);
  };
  recipe.own = own_vector_of(word, lexicon_size_);
  prefetch(own_, recipe.own);
  __builtin_prefetch(&own_scales_[recipe.own]);
  recipe.ngrams.clear();
  if (word.known()) return;
  text::add_ngram_buckets(words.unknown_spelling(word), ngram_buckets_, recipe.ngrams);
  for (const uint32_t bucket : recipe.ngrams) prefetch(ngrams_, bucket);
}

void Embedding::make(const Recipe& recipe, int16_t* vector) const {
  const float ngram_share = recipe.ngrams.empty() ? 0 : ngram_scale_ / static_cast<float>(recipe.ngrams.size());
  blend_vectors(&own_[recipe.own * dimensions_], own_scales_[recipe.own], ngrams_.data(), recipe.ngrams, ngram_share,
                dimensions_, vector);
}

}  // namespace seemly::engine
