#ifndef SEEMLY_MODEL_INFO_H_
#define SEEMLY_MODEL_INFO_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seemly::model {

// The scores that stand for OffensEval's three levels.
inline constexpr std::string_view kOffensive = "offensive";
inline constexpr std::string_view kTargeted = "targeted";
inline constexpr std::string_view kTargetHead = "target";
inline constexpr std::string_view kTargetScores[] = {"individual", "group", "other"};

struct Score {
  std::string name;
  // A yes/no score says yes from here up. Among a head's classes, the highest score / threshold wins.
  float threshold = 0.5F;
  bool flags = false;  // Whether the default policy lets this score flag a text.

  bool operator==(const Score&) const = default;
};

// One question that a model answers: yes or no (one score), or one of several classes (scores that sum to 1).
struct Head {
  std::string name;
  size_t first = 0;  // Its first score.
  size_t size = 1;

  bool binary() const { return size == 1; }
  bool operator==(const Head&) const = default;
};

// What a model gives, and equally what a labelled set says, about each text.
struct Outputs {
  std::vector<Head> heads;
  std::vector<Score> scores;

  // Adds a yes/no head. Every one but `targeted` starts out able to flag a text.
  void add_binary(std::string_view name);
  void add_classes(std::string_view name, const std::vector<std::string>& classes);

  std::optional<size_t> find_score(std::string_view name) const;
  const Head* find_head(std::string_view name) const;

  // The head's answer for one text's scores: 0 or 1 for no or yes, else the class's place in the head.
  size_t decide(const Head& head, const float* text_scores) const;

  bool operator==(const Outputs&) const = default;
};

using Properties = std::map<std::string, std::string, std::less<>>;

struct Info {
  std::string system;  // "cnn", "logistic", "rules-a1", ...
  Outputs outputs;
  Properties settings;  // What the system needs, beside its tensors, to score a text.
  Properties training;  // For people: the data, options and development figures.

  // These throw Error when the setting is missing or malformed.
  const std::string& setting(std::string_view name) const;
  uint64_t whole_setting(std::string_view name) const;
};

}  // namespace seemly::model

#endif  // SEEMLY_MODEL_INFO_H_
