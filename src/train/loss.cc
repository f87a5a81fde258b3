#include "train/loss.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "seemly/error.h"

namespace seemly::train {
namespace {

// A class with a handful of rows would otherwise drown the rest.
constexpr double kHeaviestClass = 20;

float balanced_weight(double class_total, double head_total, size_t classes) {
  return class_total > 0 ? std::min(head_total / static_cast<double>(classes) / class_total, kHeaviestClass) : 1;
}

}  // namespace

float logistic_loss(float logit, float yes, float no, float& gradient) {
  const float lesser_odds = std::exp(-std::abs(logit));
  gradient = (yes + no) * (logit >= 0 ? 1 : lesser_odds) / (1 + lesser_odds) - yes;
  return (yes + no) * std::log1p(lesser_odds) + (logit >= 0 ? no * logit : -yes * logit);
}

Loss::Loss(const dataset::Dataset& data, bool balance, const std::map<std::string, float>& head_weights)
    : heads_(data.outputs.heads), weights_(data.outputs.scores.size(), 1), no_weights_(weights_) {
  for (const model::Head& head : heads_) {
    if (!balance) break;
    double total = 0;
    std::vector<double> totals(head.size);
    for (const dataset::Example& example : data.examples) {
      if (!example.has(head)) continue;
      total += example.weight;
      for (size_t i = 0; i < head.size; ++i) totals[i] += example.weight * example.labels[head.first + i];
    }
    for (size_t i = 0; i < head.size; ++i) {
      weights_[head.first + i] = balanced_weight(totals[i], total, std::max<size_t>(head.size, 2));
    }
    no_weights_[head.first] = balanced_weight(total - totals[0], total, 2);
  }
  for (const auto& [name, weight] : head_weights) {
    const model::Head* head = data.outputs.find_head(name);
    if (head == nullptr) throw UsageError(fmt::format("there is no label '{}' to give a weight to", name));
    for (size_t i = 0; i < head->size; ++i) weights_[head->first + i] *= weight;
    no_weights_[head->first] *= weight;
  }
}

float Loss::operator()(const dataset::Example& example, const float* logits, float* gradient) const {
  float loss = 0;
  for (const model::Head& head : heads_) {
    const size_t first = head.first;
    const size_t end = first + head.size;
    const auto weight_on = [&](size_t score) { return example.weight * weights_[score] * example.labels[score]; };
    if (!example.has(head)) {
      std::fill(gradient + first, gradient + end, 0.0F);
    } else if (head.binary()) {
      const float no = example.weight * no_weights_[first] * (1 - example.labels[first]);
      loss += logistic_loss(logits[first], weight_on(first), no, gradient[first]);
    } else {
      const float highest = *std::max_element(logits + first, logits + end);
      float sum = 0;
      float weight = 0;
      for (size_t score = first; score < end; ++score) {
        sum += gradient[score] = std::exp(logits[score] - highest);
        weight += weight_on(score);
      }
      for (size_t score = first; score < end; ++score) {
        gradient[score] = weight * gradient[score] / sum - weight_on(score);
        loss += weight_on(score) * (highest + std::log(sum) - logits[score]);
      }
    }
  }
  return loss;
}

}  // namespace seemly::train
