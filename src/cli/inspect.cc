#include "cli/inspect.h"

#include <fmt/core.h>

#include <algorithm>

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

void inspect(const std::string& model) {
  const model::ModelFile file = systems::open_model(model);
  systems::make_scorer(file);  // Refuses a model that could not be used.
  const model::Info& info = file.info();
  fmt::print("Model\n");
  show("file", model == systems::kDefaultModel ? "(embedded)" : model);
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
    for (const model::Score& score : std::span(info.outputs.scores).subspan(head.first, head.size)) {
      const std::string role = score.flags     ? "flags a text from"
                               : head.binary() ? "says yes from"
                                               : "a class of " + head.name + ", divided by";
      show(score.name, fmt::format("{} {:.3f}", role, score.threshold));
    }
  }
  show_all("Settings", info.settings);
  show_all("Training", info.training);
  fmt::print("This machine\n");
  show("instruction_set", engine::instruction_set());
}

}  // namespace seemly::cli
