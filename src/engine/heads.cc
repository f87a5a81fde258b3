#include "engine/heads.h"

#include <algorithm>
#include <numeric>

#include "engine/kernels.h"

namespace seemly::engine {
namespace {

// The first and last pieces go on for ever. The order of the arguments sends NaN to the first.
float calibrated(const float* knots, float logit) {
  const float place = (logit - Calibration::kLowest) * (1 / Calibration::kStep);
  const auto piece = static_cast<int>(std::min(std::max(0.0F, place), static_cast<float>(Calibration::kKnots - 2)));
  return knots[piece] + (knots[piece + 1] - knots[piece]) * (place - static_cast<float>(piece));
}

}  // namespace

WindowRule::WindowRule(const model::Outputs& outputs) : present_(outputs.scores.size()) {
  for (const model::Head& head : outputs.heads) {
    present_[head.first] = head.binary() && head.name != model::kTargeted;
    if (present_[head.first] && leading_.empty()) leading_ = {head.first};
  }
  if (const auto offensive = outputs.find_score(model::kOffensive)) leading_ = {*offensive};
  if (leading_.empty()) {
    leading_.resize(outputs.scores.size());
    std::iota(leading_.begin(), leading_.end(), 0);
  }
}

void WindowRule::choose(const float* logits, size_t windows, size_t stride, size_t* chosen) const {
  const auto highest_window = [&](std::span<const size_t> scores) {
    size_t best = scores[0];
    for (size_t window = 0; window < windows; ++window) {
      for (const size_t score : scores) {
        if (logits[window * stride + score] > logits[best]) best = window * stride + score;
      }
    }
    return best / stride;
  };
  const size_t lead = highest_window(leading_);
  for (size_t score = 0; score < present_.size(); ++score) {
    chosen[score] = present_[score] ? highest_window({&score, 1}) : lead;
  }
}

void WindowRule::silence(float* logits) const {
  for (size_t score = 0; score < present_.size(); ++score) {
    if (present_[score]) logits[score] = kCertainlyNot;
  }
}

void activate(const model::Outputs& outputs, std::span<const float> calibration, std::span<float> logits) {
  const size_t count = outputs.scores.size();
  for (size_t score = 0; score < count && !calibration.empty(); ++score) {
    const float* knots = &calibration[score * Calibration::kKnots];
    for (size_t place = score; place < logits.size(); place += count) logits[place] = calibrated(knots, logits[place]);
  }
  exponentiate(logits);
  for (const model::Head& head : outputs.heads) {
    if (head.binary()) {
      for (size_t place = head.first; place < logits.size(); place += count) logits[place] /= 1 + logits[place];
      continue;
    }
    for (size_t first = head.first; first < logits.size(); first += count) {
      const std::span<float> odds = logits.subspan(first, head.size);
      const float total = std::accumulate(odds.begin(), odds.end(), 0.0F);
      for (float& value : odds) value /= total;
    }
  }
}

void sigmoid(std::span<float> logits) {
  exponentiate(logits);
  for (float& odds : logits) odds /= 1 + odds;
}

}  // namespace seemly::engine
