#ifndef SEEMLY_EVALUATE_ANSWERS_H_
#define SEEMLY_EVALUATE_ANSWERS_H_

#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "metrics/confusion.h"
#include "seemly/classifier.h"

namespace seemly::evaluate {

using metrics::Label;

// One system's answers to one question, beside the right ones, for the rows that have a label for it.
struct Answers {
  // The gold side alone, with the data's classes under the names that OffensEval gives them, if any.
  Answers(const dataset::Dataset& data, const model::Head& head);

  size_t size() const { return rows.size(); }
  metrics::Confusion confusion() const { return {classes.size(), gold, predicted}; }

  // The place of a class, which is added if the data has no row of it.
  Label place_of(std::string_view name);

  // The classes that can be ranked by score: "yes" of a yes/no question, else all.
  std::vector<Label> ranked_classes() const;
  std::vector<Label> gold_is(Label label) const;

  std::string question;
  bool binary = false;
  std::vector<std::string> classes;
  std::vector<size_t> rows;  // In the data.
  std::vector<Label> gold;
  std::vector<Label> predicted;
  std::vector<std::vector<float>> scores;  // By class, then row. Empty when the system gave labels alone.
};

// Forgets the data's heads that the model cannot answer, unless that is all of them.
void keep_answerable_heads(const model::Outputs& model, dataset::Dataset& data);

// The answers to each of the data's heads, on all cores. `offensive` is answered by the verdict that users get,
// `flagged`, and every other head by its thresholds. Throws Error for a head that the model lacks.
std::vector<Answers> answer(const Classifier& classifier, const dataset::Dataset& data);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_ANSWERS_H_
