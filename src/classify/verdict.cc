#include "classify/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "seemly/error.h"

namespace seemly {
namespace {

size_t score_of(const model::Outputs& outputs, const Policy::Threshold& threshold) {
  const std::string origin = threshold.origin.empty() ? "" : threshold.origin + ": ";
  if (threshold.value && !(*threshold.value >= 0 && *threshold.value <= 1)) {
    throw UsageError(fmt::format("{}the threshold of '{}' must be from 0 to 1", origin, threshold.score));
  }
  return score_named(outputs, threshold.score, origin);
}

bool names_targets(const model::Outputs& outputs, const model::Head& head) {
  const auto scores = std::span(outputs.scores).subspan(head.first, head.size);
  return std::equal(scores.begin(), scores.end(), std::begin(model::kTargetScores), std::end(model::kTargetScores),
                    [](const model::Score& score, std::string_view name) { return score.name == name; });
}

}  // namespace

size_t score_named(const model::Outputs& outputs, std::string_view name, std::string_view origin) {
  if (const auto score = outputs.find_score(name)) return *score;
  std::string names;
  for (const model::Score& score : outputs.scores) names += (names.empty() ? "" : ", ") + score.name;
  throw UsageError(fmt::format("{}the model has no score '{}'; it has {}", origin, name, names));
}

Verdict::Verdict(model::Outputs outputs, const Policy& policy) : outputs_(std::move(outputs)) {
  if (const model::Head* head = outputs_.find_head(model::kTargeted); head && head->binary()) targeted_ = *head;
  if (const model::Head* head = outputs_.find_head(model::kTargetHead); head && names_targets(outputs_, *head))
    target_ = *head;

  std::vector<std::optional<float>> thresholds;
  for (const model::Score& score : outputs_.scores) {
    thresholds.push_back(score.flags ? std::optional(score.threshold) : std::nullopt);
  }
  for (const Policy::Threshold& threshold : policy.thresholds)
    thresholds[score_of(outputs_, threshold)] = threshold.value;
  for (size_t score = 0; score < thresholds.size(); ++score) {
    if (thresholds[score]) limits_.push_back({score, *thresholds[score], premises_of(score)});
  }
  can_flag_ = !limits_.empty() || !policy.blocked.empty() || std::ranges::any_of(outputs_.scores, &model::Score::flags);
}

std::vector<model::Head> Verdict::premises_of(size_t score) const {
  const auto holds_it = [&](const std::optional<model::Head>& head) {
    return head && score >= head->first && score < head->first + head->size;
  };
  std::vector<model::Head> premises;
  const model::Head* offensive = outputs_.find_head(model::kOffensive);
  if (offensive != nullptr && offensive->binary() && (holds_it(targeted_) || holds_it(target_)))
    premises.push_back(*offensive);
  if (targeted_ && holds_it(target_)) premises.push_back(*targeted_);
  return premises;
}

std::optional<float> Verdict::threshold(size_t score) const {
  const auto limit =
      std::find_if(limits_.begin(), limits_.end(), [&](const Limit& each) { return each.score == score; });
  return limit == limits_.end() ? std::nullopt : std::optional(limit->threshold);
}

float Verdict::highest(const float* scores) const {
  float highest = 0;
  for (const Limit& limit : limits_) {
    if (applies(limit, scores)) highest = std::max(highest, scores[limit.score]);
  }
  return highest;
}

std::optional<Target> Verdict::target(const float* scores) const {
  if (targeted_ && outputs_.decide(*targeted_, scores) == 0) return Target::kNone;
  if (!target_) return std::nullopt;
  constexpr Target kTargets[] = {Target::kIndividual, Target::kGroup, Target::kOther};
  return kTargets[outputs_.decide(*target_, scores)];
}

}  // namespace seemly
