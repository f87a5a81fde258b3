#ifndef SEEMLY_CLASSIFY_CNN_SCORER_H_
#define SEEMLY_CLASSIFY_CNN_SCORER_H_

#include <memory>
#include <optional>

#include "classify/familiarity.h"
#include "classify/scorer.h"
#include "engine/folded_cnn.h"
#include "engine/heads.h"
#include "seemly/policy.h"
#include "text/phrase_lists.h"

namespace seemly {

// Texts of any length through the tokenizer and the folded CNN.
class CnnScorer final : public Scorer {
 public:
  explicit CnnScorer(const model::ModelFile& file);

  // The same network under the policy's allowed and blocked lists.
  CnnScorer(const CnnScorer& unlisted, const Policy& policy);

  void score(std::span<const std::string_view> texts, BatchScores& batch) const override;
  Explanation explain(std::string_view text, const FlagRule& flags) const override;

 private:
  struct Workspace;

  Workspace& cut(std::span<const std::string_view> texts, bool whole) const;
  const Workspace& with_logits(Workspace& work) const;
  void score_short(std::span<const std::string_view> texts, size_t first, BatchScores& batch) const;
  void score_long(std::string_view text, size_t place, BatchScores& batch) const;
  void combine(std::span<const float> window_logits, float* logits) const;

  std::shared_ptr<const engine::FoldedCnn> network_;
  engine::WindowRule window_rule_;
  Familiarity familiarity_;
  std::vector<float> wordless_logits_;
  std::optional<text::PhraseLists> lists_;
};

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_CNN_SCORER_H_
