#include "cli/inspect.h"

#include <fmt/core.h>

#include <algorithm>

#include "classify/any_scorer.h"
#include "cli/terminal.h"
#include "engine/kernels.h"
#include "systems/load.h"

namespace seemly::cli {
namespace {

void show(std::string_view name, std::string_view value) {
  fmt::print("  {:<20} {}\n", printable(name), printable(value));
}

void show_all(std::string_view title, const model::Properties& properties) {
  if (!properties.empty()) fmt::print("{}\n", title);
  for (const auto& [name, value] : properties) show(name, value);
}

}  // namespace

void inspect(const ModelOptions& options) {
  const Classifier classifier = make_classifier(options);
  const model::ModelFile& file = scorer_of(classifier).file();
  const model::Info& info = file.info();
  fmt::print("Model\n");
  show("file", options.model == systems::kDefaultModel ? "(embedded)" : options.model);
  show("system", info.system);
  show("size", fmt::format("{:.1f} MB", static_cast<double>(file.bytes().size()) / 1e6));
  show("format_version", std::to_string(model::kFormatVersion));
  show("checksum", file.checksum());
  if (file.tensors().contains("words")) {
    const std::string_view words = file.text("words");
    show("words", std::to_string(std::count(words.begin(), words.end(), '\n')));
  }

  fmt::print("Scores\n");
  for (const model::Head& head : info.outputs.heads) {
    for (size_t place = head.first; place < head.first + head.size; ++place) {
      const model::Score& score = info.outputs.scores[place];
      const std::optional<float> flags_from = classifier.threshold(place);
      const std::string role = flags_from      ? "flags a text from"
                               : head.binary() ? "does not flag; says yes from"
                                               : "a class of " + head.name + ", judged relative to";
      show(score.name, fmt::format("{} {:.3f}", role, flags_from.value_or(score.threshold)));
    }
  }
  if (!options.policy.empty()) {
    const Policy policy = make_policy(options);
    show_all("Policy", {{"allow", fmt::format("{} listed", policy.allowed.size())},
                        {"block", fmt::format("{} listed", policy.blocked.size())}});
  }
  show_all("Settings", info.settings);
  show_all("Training", info.training);
  fmt::print("This machine\n");
  show("instruction_set", engine::instruction_set());
}

}  // namespace seemly::cli
