#include "train/network.h"

#include <algorithm>
#include <cmath>

#include "train/kernels.h"
#include "train/misspell.h"

namespace seemly::train {
namespace {

// The commonest words are never unknown, and are seldom disguised.
constexpr uint32_t kNeverMisspelt = 100;
constexpr float kMisspeltShareOfUnknown = 0.6F;
// Where only whole texts have labels, the likeliest word answers for each. That is a weak signal.
constexpr float kWeightWithoutSpans = 2;

}  // namespace

Network::Network(Embeddings word_vectors, std::unique_ptr<Encoder> window_encoder, size_t hidden_units,
                 const model::Outputs& outputs, Regularisation regularisation, Random& random)
    : embeddings(std::move(word_vectors)),
      encoder(std::move(window_encoder)),
      output(hidden_units > 0 ? hidden_units : encoder->features(), outputs.scores.size(), random),
      word_head(embeddings.dimensions()),
      regularisation_(regularisation),
      window_rule_(outputs),
      vector_masks_(regularisation.dropout, embeddings.dimensions(), random),
      output_masks_(regularisation.dropout, output.weights.value.columns, random) {
  if (hidden_units > 0) hidden.emplace(encoder->features(), hidden_units, random);
}

std::vector<Parameter*> Network::parameters() {
  std::vector<Parameter*> all = encoder->parameters();
  if (hidden) all.insert(all.end(), {&hidden->weights, &hidden->biases});
  all.insert(all.end(), {&output.weights, &output.biases, &word_head.weights, &word_head.bias});
  return all;
}

uint32_t Network::add_term(const text::Words& words, const text::Word& word, Random* noise) {
  const text::Lexicon& lexicon = embeddings.lexicon();
  if (noise == nullptr || !word.known() || (word.id < kNeverMisspelt && !lexicon.sensitive(word.id)) ||
      !noise->chance(regularisation_.misspell)) {
    return embeddings.add(words, word);
  }
  const std::string_view spelling = lexicon.word(word.id);
  if (!noise->chance(kMisspeltShareOfUnknown)) return embeddings.add_unknown(spelling, text::Match::kUnknown);
  return embeddings.add_unknown(misspell(spelling, *noise), text::Match::kUnknown);
}

void Network::embed(const Corpus& corpus, std::span<const size_t> examples, Random* noise) {
  const size_t margin = std::max(encoder->margin(), size_t{1});
  embeddings.start_batch();
  rows_.assign(margin, {});
  sequences_.windows.clear();
  window_starts_.assign(1, 0);
  for (const size_t example : examples) {
    for (const text::Window window : corpus.windows_of(example)) {
      const uint32_t begin = rows_.size();
      for (uint32_t word = window.begin; word < window.end; ++word) {
        rows_.push_back({add_term(corpus.words, corpus.words.all[word], noise), word, vector_masks_.draw(noise)});
      }
      sequences_.windows.push_back({begin, static_cast<uint32_t>(rows_.size())});
      rows_.resize(rows_.size() + margin);
    }
    window_starts_.push_back(sequences_.windows.size());
  }

  embeddings.forward(term_vectors_);
  sequences_.vectors.zero(rows_.size(), embeddings.dimensions());
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i].mask == nullptr) continue;
    add_product(term_vectors_[rows_[i].term], rows_[i].mask, sequences_.vectors[i], embeddings.dimensions());
  }
}

const Matrix& Network::forward(const Corpus& corpus, std::span<const size_t> examples, Random* noise) {
  embed(corpus, examples, noise);
  encoder->forward(sequences_, features_);
  if (hidden) {
    hidden->forward(features_, activations_);
  } else {
    activations_ = features_;
  }
  // ReLU and dropout as one factor, which the backward pass uses too.
  gates_.reshape(activations_.rows, activations_.columns);
  for (size_t row = 0; row < gates_.rows; ++row) {
    const float* mask = output_masks_.draw(noise);
    for (size_t i = 0; i < gates_.columns; ++i) {
      gates_[row][i] = mask[i] * static_cast<float>(!hidden || activations_[row][i] > 0);
      activations_[row][i] *= gates_[row][i];
    }
  }
  output.forward(activations_, window_logits_);

  const size_t scores = window_logits_.columns;
  logits_.reshape(examples.size(), scores);
  chosen_.resize(examples.size() * scores);
  for (size_t i = 0; i < examples.size(); ++i) {
    const size_t first = window_starts_[i];
    size_t* chosen = &chosen_[i * scores];
    window_rule_.choose(window_logits_[first], window_starts_[i + 1] - first, scores, chosen);
    for (size_t score = 0; score < scores; ++score) logits_[i][score] = window_logits_[chosen[score] += first][score];
    if (noise == nullptr && sequences_.windows[first].begin == sequences_.windows[first].end)
      window_rule_.silence(logits_[i]);
  }
  return logits_;
}

float Network::learn_words(const Corpus& corpus, const dataset::Example& example, size_t place, float share) {
  const float weight = word_learning.weight * example.weight * share;
  Matrix* vector_gradient = word_learning.shapes_vectors ? &vector_gradient_ : nullptr;
  const Matrix& vectors = sequences_.vectors;
  const float text_label = offensiveness(corpus.data.outputs, example);
  if (corpus.has_spans ? !example.spans : std::isnan(text_label)) return 0;

  float loss = 0;
  std::optional<std::pair<float, size_t>> likeliest;
  for (size_t row = sequences_.windows[window_starts_[place]].begin;
       row < sequences_.windows[window_starts_[place + 1] - 1].end; ++row) {
    if (rows_[row].mask == nullptr) continue;
    if (example.spans) {
      loss += word_head.learn(vectors, row, corpus.word_labels[rows_[row].word], weight, true, vector_gradient);
    } else {
      likeliest = std::max(likeliest, std::optional(std::pair(word_head.logit(vectors, row), row)));
    }
  }
  if (!likeliest) return loss;
  return word_head.learn(vectors, likeliest->second, text_label, weight * kWeightWithoutSpans, false, vector_gradient);
}

float Network::backward(const Corpus& corpus, std::span<const size_t> examples, const Loss& loss) {
  const size_t scores = logits_.columns;
  const float share = 1 / static_cast<float>(examples.size());
  float total = 0;
  std::vector<float> gradient(scores);
  logit_gradient_.zero(window_logits_.rows, scores);
  vector_gradient_.zero(rows_.size(), embeddings.dimensions());
  for (size_t i = 0; i < examples.size(); ++i) {
    const dataset::Example& example = corpus.data.examples[examples[i]];
    total += share * loss(example, logits_[i], gradient.data());
    for (size_t score = 0; score < scores; ++score)
      logit_gradient_[chosen_[i * scores + score]][score] = share * gradient[score];
    if (word_learning.weight > 0) total += learn_words(corpus, example, i, share);
  }

  output.backward(activations_, logit_gradient_, activation_gradient_);
  for (size_t i = 0; i < gates_.values.size(); ++i) activation_gradient_.values[i] *= gates_.values[i];
  if (hidden) hidden->backward(features_, activation_gradient_, feature_gradient_);
  encoder->backward(sequences_, hidden ? feature_gradient_ : activation_gradient_, vector_gradient_);

  term_gradient_.zero(term_vectors_.rows, embeddings.dimensions());
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i].mask == nullptr) continue;
    add_product(vector_gradient_[i], rows_[i].mask, term_gradient_[rows_[i].term], embeddings.dimensions());
  }
  return total;
}

void Network::update(float rate, float vector_rate) {
  // The two halves touch different weights.
  in_parallel(2, [&](size_t half, size_t) {
    if (half == 0) return embeddings.update(term_gradient_, vector_rate);
    for (Parameter* parameter : parameters()) parameter->update(rate);
    if (hidden) hidden->weights.limit_row_norms(regularisation_.max_norm);
    output.weights.limit_row_norms(regularisation_.max_norm);
  });
}

}  // namespace seemly::train
