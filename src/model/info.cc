#include "model/info.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "seemly/error.h"

namespace seemly::model {

void Outputs::add_binary(std::string_view name) {
  heads.push_back({std::string(name), scores.size(), 1});
  scores.push_back({.name = std::string(name), .flags = name != kTargeted});
}

void Outputs::add_classes(std::string_view name, const std::vector<std::string>& classes) {
  heads.push_back({std::string(name), scores.size(), classes.size()});
  for (const std::string& label : classes) scores.push_back({.name = label});
}

std::optional<size_t> Outputs::find_score(std::string_view name) const {
  const auto found = std::find_if(scores.begin(), scores.end(), [&](const Score& score) { return score.name == name; });
  if (found == scores.end()) return std::nullopt;
  return found - scores.begin();
}

const Head* Outputs::find_head(std::string_view name) const {
  const auto found = std::find_if(heads.begin(), heads.end(), [&](const Head& head) { return head.name == name; });
  return found == heads.end() ? nullptr : &*found;
}

size_t Outputs::decide(const Head& head, const float* text_scores) const {
  if (head.binary()) return text_scores[head.first] >= scores[head.first].threshold ? 1 : 0;
  const auto strength = [&](size_t place) {
    return text_scores[head.first + place] / scores[head.first + place].threshold;
  };
  size_t best = 0;
  for (size_t place = 1; place < head.size; ++place) {
    if (strength(place) > strength(best)) best = place;
  }
  return best;
}

const std::string& Info::setting(std::string_view name) const {
  const auto found = settings.find(name);
  if (found == settings.end()) throw Error(fmt::format("the model is damaged: it lacks the setting '{}'", name));
  return found->second;
}

uint64_t Info::whole_setting(std::string_view name) const {
  const auto value = number_in<uint64_t>(setting(name));
  if (!value) {
    throw Error(fmt::format("the model is damaged: its setting '{}' is not a whole number", name));
  }
  return *value;
}

}  // namespace seemly::model
