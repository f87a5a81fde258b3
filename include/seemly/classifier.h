// The C++ API. Failures throw seemly::Error; nothing here prints, exits or starts a thread.
#ifndef SEEMLY_CLASSIFIER_H_
#define SEEMLY_CLASSIFIER_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "seemly/error.h"
#include "seemly/policy.h"
#include "seemly/result.h"

namespace seemly {

// How censoring hides a span.
struct Mask {
  std::string character = "*";   // Written once for each character that a reader sees.
  bool keep_first = false;       // Leaves the first character of each span.
  std::string replacement = {};  // When not empty, stands for the whole span instead.
};

// A model with a policy. Immutable and cheap to copy; any number of threads may share one.
// Texts are UTF-8, but any bytes are safe. A text's result never depends on the others in its batch.
class Classifier {
 public:
  // The embedded model.
  explicit Classifier(const Policy& policy = {});

  // A CNN that `seemly train` wrote. The file is read whole, and may change or go afterwards.
  static Classifier load(const std::filesystem::path& model, const Policy& policy = {});

  // The same model, and its memory, under this policy instead.
  Classifier with_policy(const Policy& policy) const;

  const std::vector<std::string>& score_names() const;

  // The place of a score in score_names() and Result::scores. Throws UsageError if the model has none by that name.
  size_t score_index(std::string_view name) const;

  // From where the score at this place flags a text under the policy; empty if it never does.
  std::optional<float> threshold(size_t score) const;

  Result classify(std::string_view text, Detail detail = {}) const;

  // One result for each text, on the calling thread. Passing the same `results` again reuses their memory.
  void classify(std::span<const std::string_view> texts, std::vector<Result>& results, Detail detail = {}) const;

  // The text with its spans masked and every other byte as it was.
  std::string censor(std::string_view text, const Mask& mask = {}) const;

 private:
  struct State;
  friend struct ClassifierAccess;
  explicit Classifier(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

// Masks spans that `classify` found in `text`.
std::string censor(std::string_view text, std::span<const Span> spans, const Mask& mask = {});

}  // namespace seemly

#endif  // SEEMLY_CLASSIFIER_H_
