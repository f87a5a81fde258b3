#ifndef SEEMLY_TRAIN_EMBEDDINGS_H_
#define SEEMLY_TRAIN_EMBEDDINGS_H_

#include <span>
#include <vector>

#include "base/random.h"
#include "text/words.h"
#include "train/matrix.h"

namespace seemly::train {

// Word vectors in training: a word's own vector plus the mean of its character n-grams' vectors.
// Only the rows that a batch used are updated, each at its own AdaGrad rate, which needs one number for a row
// where Adam would need two more tables.
class Embeddings {
 public:
  // `own` has a row for each word of the lexicon and each kind of unknown word. The first `frozen` dimensions
  // are never changed. Keeps a reference to the lexicon.
  Embeddings(const text::Lexicon& lexicon, Matrix own, size_t ngram_buckets, size_t frozen = 0);

  size_t dimensions() const { return own.columns; }
  const text::Lexicon& lexicon() const { return lexicon_; }

  // A batch is a list of terms. These return a word's place in it, adding the word if it is new.
  void start_batch();
  uint32_t add(const text::Words& words, const text::Word& word);
  uint32_t add_unknown(std::string_view spelling, text::Match kind);

  // Sets a row for each term.
  void forward(Matrix& vectors) const;

  void update(const Matrix& term_gradient, float rate);

  // Adds `scale` times the n-grams' share to each known word's own vector. Models store them with that share in.
  void add_ngram_shares(float scale, Matrix& vectors) const;

  Matrix own;
  Matrix ngrams;

 private:
  struct Term {
    uint32_t own;
    uint32_t ngrams_end;  // In `term_ngrams_`; they begin where those of the term before end.
  };

  uint32_t add_term(uint32_t own_row, std::string_view spelling);
  std::span<const uint32_t> ngrams_of(size_t term) const;
  void add_mean(std::span<const uint32_t> buckets, float scale, float* vector) const;

  const text::Lexicon& lexicon_;
  size_t frozen_;
  std::vector<Term> terms_;
  std::vector<uint32_t> term_ngrams_;
  std::vector<uint32_t> term_of_word_;  // Right only where the term points back at the word.
  std::vector<float> own_history_;      // Sums of squared gradients.
  std::vector<float> ngram_history_;
  float typical_square_ = 0;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_EMBEDDINGS_H_
