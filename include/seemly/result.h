#ifndef SEEMLY_RESULT_H_
#define SEEMLY_RESULT_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seemly {

// Whom an offensive text is aimed at: OffensEval's levels B and C. kNone is untargeted swearing.
enum class Target { kNone, kIndividual, kGroup, kOther };

constexpr std::string_view name_of(Target target) {
  constexpr std::string_view kNames[] = {"none", "individual", "group", "other"};
  return kNames[static_cast<int>(target)];
}

// An offending word or phrase. Offsets are bytes of the original text, and `end` is exclusive.
struct Span {
  size_t begin = 0;
  size_t end = 0;
  float score = 0;

  bool operator==(const Span&) const = default;
};

// A sentence judged on its own. `score` is the highest of the scores that can flag a text.
struct Sentence {
  size_t begin = 0;
  size_t end = 0;
  float score = 0;
  bool flagged = false;
};

// The parts of a result that cost extra time, and so are given on request.
struct Detail {
  bool spans = false;      // Fills `spans` and `reason`.
  bool sentences = false;  // Fills `sentences` and `flagged_share`.
};

struct Result {
  std::optional<bool> flagged;   // Empty when the model has no score that can flag a text.
  std::optional<Target> target;  // Empty when the text is not flagged or the model cannot tell.
  bool unfamiliar = false;       // Mostly outside what the model knows, so a low score proves little.
  bool blocked = false;          // A phrase on the policy's blocked list matched.
  std::vector<float> scores;     // From 0 to 1, in the order of Classifier::score_names().

  std::vector<Span> spans;  // In order and disjoint; at least one if flagged, else none.
  std::string reason;       // From a rule system: the rule and the words that decided.

  std::vector<Sentence> sentences;
  float flagged_share = 0;  // Characters in flagged sentences over characters in all sentences.
};

}  // namespace seemly

#endif  // SEEMLY_RESULT_H_
