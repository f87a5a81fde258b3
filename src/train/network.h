#ifndef SEEMLY_TRAIN_NETWORK_H_
#define SEEMLY_TRAIN_NETWORK_H_

#include <memory>
#include <optional>
#include <span>

#include "engine/heads.h"
#include "train/corpus.h"
#include "train/dense.h"
#include "train/embeddings.h"
#include "train/encoder.h"
#include "train/loss.h"
#include "train/word_head.h"

namespace seemly::train {

struct Regularisation {
  float dropout = 0.2F;  // After the embeddings and before the output.
  float max_norm = 3;    // Of each dense unit's weights.
  float misspell = 0;    // The share of words that are shown as unknown, most of them misspelt.
};

// How the word head learns.
struct WordLearning {
  float weight = 0;             // Of its loss; at 0 it does not learn.
  bool shapes_vectors = false;  // Whether its loss also moves the word vectors.
};

// Word vectors, an encoder, a dense ReLU layer and the heads, in floats.
class Network {
 public:
  // With `hidden_units` at 0 the heads read the encoder's features directly.
  Network(Embeddings word_vectors, std::unique_ptr<Encoder> window_encoder, size_t hidden_units,
          const model::Outputs& outputs, Regularisation regularisation, Random& random);

  // Returns a row of logits for each example. With `noise` it is a training pass, with dropout and misspellings.
  const Matrix& forward(const Corpus& corpus, std::span<const size_t> examples, Random* noise);

  // For the last forward pass: finds every gradient of the mean loss, and returns that loss.
  float backward(const Corpus& corpus, std::span<const size_t> examples, const Loss& loss);

  void update(float rate, float vector_rate);

  // All but the word vectors.
  std::vector<Parameter*> parameters();

  // Of the last passes: a row for each window, and one for each of the embeddings' terms.
  const Matrix& features() const { return features_; }
  const Matrix& term_gradient() const { return term_gradient_; }

  Embeddings embeddings;
  std::unique_ptr<Encoder> encoder;
  std::optional<Dense> hidden;
  Dense output;
  WordHead word_head;
  WordLearning word_learning;

 private:
  struct Row {
    uint32_t term;
    uint32_t word;      // In the corpus.
    const float* mask;  // Null for a row of zeros.
  };

  void embed(const Corpus& corpus, std::span<const size_t> examples, Random* noise);
  uint32_t add_term(const text::Words& words, const text::Word& word, Random* noise);
  float learn_words(const Corpus& corpus, const dataset::Example& example, size_t place, float share);

  Regularisation regularisation_;
  engine::WindowRule window_rule_;
  DropoutMasks vector_masks_;
  DropoutMasks output_masks_;

  std::vector<Row> rows_;
  std::vector<size_t> window_starts_;  // By example.
  std::vector<size_t> chosen_;         // By example and score: the window that speaks for it.
  Sequences sequences_;
  Matrix term_vectors_, features_, activations_, gates_, window_logits_, logits_;
  Matrix logit_gradient_, activation_gradient_, feature_gradient_, vector_gradient_, term_gradient_;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_NETWORK_H_
