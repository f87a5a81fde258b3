#include "baselines/linear_model.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "baselines/linear.h"
#include "baselines/word_scorer.h"
#include "engine/heads.h"

namespace seemly::baselines {
namespace {

class LinearScorer : public WordScorer {
 public:
  explicit LinearScorer(model::ModelFile model)
      : WordScorer(std::move(model)),
        bias_(file().values<float>("bias", outputs().scores.size())),
        weights_(file().values<float>("weights", lexicon().size() * bias_.size())),
        tf_idf_(file().info().system == kLogistic),
        idf_(tf_idf_ ? file().values<float>("idf", lexicon().size()) : std::span<const float>()) {}

  void score(std::span<const std::string_view> texts, BatchScores& batch) const override {
    const text::Words& words = plain_words(lexicon(), texts);
    const size_t width = bias_.size();
    std::vector<Feature> features;
    for (size_t text = 0; text < texts.size(); ++text) {
      features.clear();
      for (const text::Word& word : words.of_text(text)) {
        if (word.known()) features.push_back({word.id, 1});
      }
      if (tf_idf_) weigh_by_tf_idf(idf_, features);
      for (size_t score = 0; score < width; ++score) {
        float sum = bias_[score];
        for (const Feature& feature : features) sum += feature.value * weights_[feature.word * width + score];
        batch.scores[text * width + score] = tf_idf_ ? sum : sum / (features.size() + 1);
      }
    }
    engine::activate(outputs(), {}, batch.scores);
  }

  // Scored alone, even "a" may be flagged, so each word is measured against the one that pushes hardest instead.
  Explanation explain(std::string_view text, const FlagRule& /*flags*/) const override {
    Explanation explanation;
    float hardest = 0;
    for (const text::Word& word : plain_words(lexicon(), {&text, 1}).all) {
      float push = 0;
      for (size_t score = 0; score < bias_.size() && word.known(); ++score) {
        if (!outputs().scores[score].flags) continue;
        push = std::max(push, weights_[word.id * bias_.size() + score] * (tf_idf_ ? idf_[word.id] : 1));
      }
      push = std::min(push, std::numeric_limits<float>::max());  // Infinity over infinity is not a number.
      if (push > 0) explanation.words.push_back({word.begin, word.end, push});
      hardest = std::max(hardest, push);
    }
    for (Span& word : explanation.words) word.score /= hardest;
    return explanation;
  }

 private:
  std::span<const float> bias_;
  std::span<const float> weights_;
  bool tf_idf_;
  std::span<const float> idf_;
};

}  // namespace

void weigh_by_tf_idf(std::span<const float> idf, std::vector<Feature>& features) {
  thread_local std::vector<uint32_t> thread_counts;  // By word; all zero between calls.
  std::vector<uint32_t>& counts = thread_counts;
  if (counts.size() < idf.size()) counts.resize(idf.size());
  size_t distinct = 0;
  for (const Feature feature : features) {
    features[distinct] = feature;
    distinct += counts[feature.word]++ == 0 ? 1 : 0;
  }
  features.resize(distinct);
  float squares = 0;
  for (Feature& feature : features) {
    const uint32_t count = std::exchange(counts[feature.word], 0);
    feature.value = idf[feature.word] * (count == 1 ? 1 : 1 + std::log(static_cast<float>(count)));
    squares += feature.value * feature.value;
  }
  const float scale = 1 / std::sqrt(squares);
  for (Feature& feature : features) feature.value *= scale;
}

LinearModel::LinearModel(const dataset::Dataset& data, const Corpus& corpus)
    : weights(corpus.lexicon.size() * data.outputs.scores.size()), bias(data.outputs.scores.size()) {
  info.outputs = data.outputs;
  info.training = {{"data", data.source}, {"rows", std::to_string(data.size())}};
}

model::ModelFile LinearModel::package(const Corpus& corpus) const {
  model::Tensors tensors = {{kWordsTensor, model::Tensor::of(corpus.lexicon.words())},
                            {"weights", model::Tensor::of(weights, bias.size())},
                            {"bias", model::Tensor::of(bias)}};
  if (info.system == kLogistic) tensors["idf"] = model::Tensor::of(idf);
  return {info, tensors};
}

std::shared_ptr<const Scorer> load_linear(model::ModelFile file) {
  return std::make_shared<LinearScorer>(std::move(file));
}

}  // namespace seemly::baselines
