#include "cli/labelled.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal.h"
#include "feedback/entries.h"
#include "seemly/error.h"

namespace seemly::cli {
namespace {

// Not through say(): the Python package takes a line that starts with the program's name for the error.
void note(std::string_view message) { fmt::print(stderr, "{}\n", printable(message)); }

}  // namespace

dataset::Dataset load_labelled(const std::vector<std::filesystem::path>& files, const dataset::LoadOptions& options) {
  if (std::ranges::none_of(files, feedback::Store::recognises)) return dataset::load(files, options);
  if (files.size() > 1 || !options.labels.empty())
    throw UsageError("a feedback file is read alone and whole; export it with `seemly feedback` to choose or combine");
  return feedback::load(files[0]);
}

void notice_renamed_label(const dataset::LoadOptions& options, const dataset::Dataset& data,
                          const model::Outputs& model) {
  if (data.outputs.find_head(model::kOffensive) == nullptr) return;
  for (const std::string& column : options.labels) {
    if (model.find_score(column) && !data.outputs.find_score(column) && data.outputs.find_head(column) == nullptr)
      note(fmt::format("A lone yes/no label is taken for 'offensive'; for the score '{0}', write --label {0}={0}",
                       column));
  }
}

void notice_no_verdict(const dataset::Dataset& data) {
  const model::Outputs& outputs = data.outputs;
  const model::Head& head = outputs.heads[0];
  if (head.binary() || head.name == model::kTargetHead || std::ranges::any_of(outputs.scores, &model::Score::flags))
    return;
  note(fmt::format(
      "'{}' is learnt as classes, such as '{}' and '{}', which flag no text; to learn a verdict, name those that "
      "should flag with --positive",
      head.name, outputs.scores[head.first].name, outputs.scores[head.first + 1].name));
}

}  // namespace seemly::cli
