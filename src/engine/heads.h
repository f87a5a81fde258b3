// From the logits of a text's windows to its scores. The trainer uses the same rules.
#ifndef SEEMLY_ENGINE_HEADS_H_
#define SEEMLY_ENGINE_HEADS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "model/info.h"

namespace seemly::engine {

// The logit of every yes/no head for a window without words.
inline constexpr float kCertainlyNot = -40;

// Which window speaks for each score of a long text. A score that asks whether something is present takes its own
// highest. One that describes the abuse, like its target, takes the window where abuse is likeliest.
class WindowRule {
 public:
  explicit WindowRule(const model::Outputs& outputs);

  // `logits` has `stride` values for each window. Writes a window's number for each score.
  void choose(const float* logits, size_t windows, size_t stride, size_t* chosen) const;

  // Makes a window's logits those of one without words.
  void silence(float* logits) const;

 private:
  std::vector<bool> present_;
  std::vector<size_t> leading_;  // The scores whose highest logit marks the likeliest window.
};

// A rising, piecewise-linear map of a logit, given by its values at evenly spaced logits.
struct Calibration {
  static constexpr size_t kKnots = 33;
  static constexpr float kLowest = -12;
  static constexpr float kStep = 0.75F;

  static float knot(size_t i) { return kLowest + kStep * static_cast<float>(i); }
};

// Turns the logits of any number of texts into scores, in place. `calibration` is empty, or has kKnots values for
// each score.
void activate(const model::Outputs& outputs, std::span<const float> calibration, std::span<float> logits);

// The same for independent yes/no logits.
void sigmoid(std::span<float> logits);

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_HEADS_H_
