#include "train/embeddings.h"

#include <cmath>

#include "engine/embedding.h"
#include "text/ngrams.h"
#include "train/kernels.h"

namespace seemly::train {
namespace {

// Every row starts as if it had seen this many typical gradients. Otherwise a rare word would take a full step
// on its first gradient, however slight, and learn its few texts by heart.
constexpr float kImaginedSteps = 4;
constexpr float kHistoryDecay = 0.999F;

}  // namespace

Embeddings::Embeddings(const text::Lexicon& lexicon, Matrix own_vectors, size_t ngram_buckets, size_t frozen)
    : own(std::move(own_vectors)),
      ngrams(ngram_buckets, own.columns),
      lexicon_(lexicon),
      frozen_(frozen),
      term_of_word_(lexicon.size()),
      own_history_(own.rows),
      ngram_history_(ngram_buckets) {}

void Embeddings::start_batch() {
  terms_.clear();
  term_ngrams_.clear();
}

uint32_t Embeddings::add_term(uint32_t own_row, std::string_view spelling) {
  text::add_ngram_buckets(spelling, ngrams.rows, term_ngrams_);
  terms_.push_back({own_row, static_cast<uint32_t>(term_ngrams_.size())});
  return terms_.size() - 1;
}

uint32_t Embeddings::add(const text::Words& words, const text::Word& word) {
  if (!word.known()) return add_unknown(words.unknown_spelling(word), word.match);
  uint32_t& term = term_of_word_[word.id];
  if (term >= terms_.size() || terms_[term].own != word.id) term = add_term(word.id, lexicon_.word(word.id));
  return term;
}

uint32_t Embeddings::add_unknown(std::string_view spelling, text::Match kind) {
  return add_term(engine::own_vector_of({0, 0, 0, kind, false}, lexicon_.size()), spelling);
}

std::span<const uint32_t> Embeddings::ngrams_of(size_t term) const {
  return {term_ngrams_.data() + (term == 0 ? 0 : terms_[term - 1].ngrams_end),
          term_ngrams_.data() + terms_[term].ngrams_end};
}

void Embeddings::add_mean(std::span<const uint32_t> buckets, float scale, float* vector) const {
  for (const uint32_t bucket : buckets) {
    add_scaled(scale / static_cast<float>(buckets.size()), ngrams[bucket], vector, dimensions());
  }
}

void Embeddings::forward(Matrix& vectors) const {
  constexpr size_t kFloatsInLine = 16;
  vectors.reshape(terms_.size(), dimensions());
  in_parallel(terms_.size(), [&](size_t begin, size_t end) {
    for (size_t term = begin; term < end; ++term) {
      for (const uint32_t bucket : ngrams_of(std::min(term + 1, end - 1))) {
        for (size_t i = 0; i < dimensions(); i += kFloatsInLine) __builtin_prefetch(ngrams[bucket] + i);
      }
      std::copy_n(own[terms_[term].own], dimensions(), vectors[term]);
      add_mean(ngrams_of(term), 1, vectors[term]);
    }
  });
}

void Embeddings::update(const Matrix& term_gradient, float rate) {
  if (terms_.empty()) return;
  const size_t size = dimensions() - frozen_;
  std::vector<float> squares(terms_.size());
  float mean_square = 0;
  for (size_t term = 0; term < terms_.size(); ++term) {
    squares[term] = dot(term_gradient[term] + frozen_, term_gradient[term] + frozen_, size) / static_cast<float>(size);
    mean_square += squares[term] / static_cast<float>(terms_.size());
  }
  typical_square_ = typical_square_ == 0 ? mean_square : 0.99F * typical_square_ + 0.01F * mean_square;
  const float floor = kImaginedSteps * typical_square_ + 1e-20F;

  // An n-gram takes the whole of its word's gradient, as in fastText: its share of it would be lost in `floor`.
  for (size_t term = 0; term < terms_.size(); ++term) {
    const auto step = [&](Matrix& table, std::vector<float>& history, uint32_t row) {
      history[row] = kHistoryDecay * history[row] + squares[term];
      add_scaled(-rate / std::sqrt(history[row] + floor), term_gradient[term] + frozen_, table[row] + frozen_, size);
    };
    step(own, own_history_, terms_[term].own);
    for (const uint32_t bucket : ngrams_of(term)) step(ngrams, ngram_history_, bucket);
  }
}

void Embeddings::add_ngram_shares(float scale, Matrix& vectors) const {
  std::vector<uint32_t> buckets;
  for (uint32_t id = 0; id < lexicon_.size(); ++id) {
    buckets.clear();
    text::add_ngram_buckets(lexicon_.word(id), ngrams.rows, buckets);
    add_mean(buckets, scale, vectors[id]);
  }
}

}  // namespace seemly::train
