#ifndef SEEMLY_CLASSIFY_SCORER_H_
#define SEEMLY_CLASSIFY_SCORER_H_

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/model_file.h"
#include "seemly/result.h"

namespace seemly {

// What a Scorer says about a batch. The caller resets it first.
struct BatchScores {
  std::vector<float> scores;        // For each text, one from 0 to 1 for each of the model's scores.
  std::vector<uint8_t> unfamiliar;  // For each text; a system that cannot tell leaves the zeros.
  std::vector<uint8_t> blocked;     // For each text, whether a blocked phrase matched.

  void reset(size_t texts, size_t scores_each) {
    scores.assign(texts * scores_each, 0);
    unfamiliar.assign(texts, 0);
    blocked.assign(texts, 0);
  }
};

// Whether the policy flags a text, or a part of one, that has these scores.
using FlagRule = std::function<bool(const float* scores)>;

struct Explanation {
  std::vector<Span> words;  // A score of 0.5 or more calls the word offensive.
  std::string reason;       // From a rule system: the rule and the words that decided.
  // Where in `words` a new part begins, if the text has several that are each flagged on their own.
  std::vector<size_t> part_starts = {};
};

// A trained system of any kind. Safe to call from many threads at once, with any bytes, and a text's scores
// depend on nothing but the text.
class Scorer {
 public:
  explicit Scorer(model::ModelFile file) : file_(std::move(file)) {}
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  const model::ModelFile& file() const { return file_; }
  const model::Outputs& outputs() const { return file_.info().outputs; }

  virtual void score(std::span<const std::string_view> texts, BatchScores& batch) const = 0;

  // For a flagged text, the words of the parts that `flags` holds against it. By default each word is scored alone.
  virtual Explanation explain(std::string_view text, const FlagRule& flags) const;

  // Whether explain() has something to say about a text that is not flagged, too.
  virtual bool gives_reasons() const { return false; }

 private:
  model::ModelFile file_;
};

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_SCORER_H_
