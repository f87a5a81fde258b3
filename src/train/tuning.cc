#include "train/tuning.h"

#include <algorithm>
#include <cmath>

#include "engine/heads.h"
#include "metrics/thresholds.h"

namespace seemly::train {
namespace {

using engine::Calibration;

constexpr size_t kFewestToCalibrate = 50;
constexpr size_t kUntrustedTail = 5;  // Rows at each end.
constexpr float kLeastSlope = 0.05F;  // Keeps the order of all scores, and so ROC-AUC.

float logit_of(float probability) {
  const float kept = std::clamp(probability, 0.001F, 0.999F);
  return std::log(kept / (1 - kept));
}

// Both lists are sorted. Beyond the logits that were seen, the map goes on at slope 1.
void match_quantiles(std::span<const float> logits, std::span<const float> labels, float* knots) {
  for (size_t i = 0; i < Calibration::kKnots; ++i) {
    const float inside =
        std::clamp(Calibration::knot(i), logits[kUntrustedTail], logits[logits.size() - 1 - kUntrustedTail]);
    const size_t rank = std::lower_bound(logits.begin(), logits.end(), inside) - logits.begin();
    knots[i] = logit_of(labels[rank]) + Calibration::knot(i) - inside;
    if (i > 0) knots[i] = std::max(knots[i], knots[i - 1] + kLeastSlope * Calibration::kStep);
  }
  knots[0] = std::min(knots[0], knots[1] - Calibration::kStep);  // A text without words must still score 0.
}

}  // namespace

Matrix scores_of(const Scorer& scorer, const dataset::Dataset& data) {
  Matrix scores(data.size(), scorer.outputs().scores.size());
  BatchScores batch;
  batch.reset(scores.rows, scores.columns);
  scorer.score(data.texts(), batch);
  scores.values = std::move(batch.scores);
  return scores;
}

model::Outputs with_best_thresholds(model::Outputs outputs, const dataset::Dataset& development, const Matrix& scores) {
  for (const model::Head& head : outputs.heads) {
    std::vector<metrics::Label> gold;
    std::vector<float> predicted;
    for (size_t i = 0; i < development.size(); ++i) {
      if (!development.examples[i].has(head)) continue;
      gold.push_back(development.examples[i].answer(head));
      predicted.insert(predicted.end(), scores[i] + head.first, scores[i] + head.first + head.size);
    }
    if (gold.empty()) continue;
    const std::vector<float> thresholds = head.binary() ? std::vector{metrics::best_threshold(gold, predicted)}
                                                        : metrics::best_class_thresholds(head.size, gold, predicted);
    for (size_t i = 0; i < head.size; ++i) outputs.scores[head.first + i].threshold = thresholds[i];
  }
  return outputs;
}

std::vector<float> plain_calibration(size_t scores) {
  std::vector<float> knots(scores * Calibration::kKnots);
  for (size_t i = 0; i < knots.size(); ++i) knots[i] = Calibration::knot(i % Calibration::kKnots);
  return knots;
}

std::vector<float> fit_calibration(const dataset::Dataset& reference, const Matrix& logits) {
  std::vector<float> knots = plain_calibration(logits.columns);
  for (const model::Head& head : reference.outputs.heads) {
    std::vector<float> predicted;
    std::vector<float> labels;
    for (size_t i = 0; i < reference.size() && head.binary(); ++i) {
      if (!reference.examples[i].has(head) || logits[i][head.first] == engine::kCertainlyNot) continue;
      predicted.push_back(logits[i][head.first]);
      labels.push_back(reference.examples[i].labels[head.first]);
    }
    if (labels.size() < kFewestToCalibrate) continue;
    std::sort(predicted.begin(), predicted.end());
    std::sort(labels.begin(), labels.end());
    match_quantiles(predicted, labels, &knots[head.first * Calibration::kKnots]);
  }
  return knots;
}

}  // namespace seemly::train
