#ifndef SEEMLY_CLASSIFY_VERDICT_H_
#define SEEMLY_CLASSIFY_VERDICT_H_

#include <algorithm>
#include <optional>
#include <vector>

#include "model/info.h"
#include "seemly/policy.h"
#include "seemly/result.h"

namespace seemly {

// The place of a score. If there is none, throws a UsageError that starts with `origin` and lists the scores.
size_t score_named(const model::Outputs& outputs, std::string_view name, std::string_view origin = "");

// What a text's scores mean, under a model's default policy with a community's thresholds laid over it.
class Verdict {
 public:
  // Throws UsageError for a threshold on a score that the model lacks.
  Verdict(model::Outputs outputs, const Policy& policy);

  bool can_flag() const { return can_flag_; }

  bool flags(const float* scores) const {
    bool flagged = false;
    for (const Limit& limit : limits_) flagged |= scores[limit.score] >= limit.threshold && applies(limit, scores);
    return flagged;
  }

  std::optional<float> threshold(size_t score) const;

  // The highest of the scores that can flag a text.
  float highest(const float* scores) const;

  // For a flagged text.
  std::optional<Target> target(const float* scores) const;

 private:
  struct Limit {
    size_t score;
    float threshold;
    // Whom a text is aimed at means nothing unless it is offensive, nor which target unless it has one.
    std::vector<model::Head> premises;
  };

  bool applies(const Limit& limit, const float* scores) const {
    return std::ranges::all_of(limit.premises,
                               [&](const model::Head& head) { return outputs_.decide(head, scores) == 1; });
  }

  std::vector<model::Head> premises_of(size_t score) const;

  model::Outputs outputs_;
  std::vector<Limit> limits_;
  bool can_flag_;
  std::optional<model::Head> targeted_;
  std::optional<model::Head> target_;
};

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_VERDICT_H_
