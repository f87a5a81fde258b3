#ifndef SEEMLY_EVALUATE_PREDICTIONS_H_
#define SEEMLY_EVALUATE_PREDICTIONS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "evaluate/answers.h"

namespace seemly::evaluate {

// The answers in a file that any system wrote: what `seemly classify` gives, or a label or score for each row.
// They are joined on id where both sides have ids, and otherwise taken in order. `positive` is as for the labels.
// Throws Error unless every labelled row finds its answer.
std::vector<Answers> read_predictions(const std::filesystem::path& path, const dataset::Dataset& data,
                                      const std::vector<std::string>& positive);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_PREDICTIONS_H_
