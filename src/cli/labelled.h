// Labelled texts for `train` and `eval`.
#ifndef SEEMLY_CLI_LABELLED_H_
#define SEEMLY_CLI_LABELLED_H_

#include <filesystem>
#include <vector>

#include "dataset/load.h"

namespace seemly::cli {

// From files of records, or from one file of feedback.
dataset::Dataset load_labelled(const std::vector<std::filesystem::path>& files, const dataset::LoadOptions& options);

// A lone yes/no column means `offensive`. Says so if the column has the name of another of the model's scores.
void notice_renamed_label(const dataset::LoadOptions& options, const dataset::Dataset& data,
                          const model::Outputs& model);

// Says so if the labels are only classes, from which no verdict is learnt.
void notice_no_verdict(const dataset::Dataset& data);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_LABELLED_H_
