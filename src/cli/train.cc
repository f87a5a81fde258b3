#include "cli/train.h"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <charconv>
#include <chrono>

#include "base/atomic_file.h"
#include "cli/terminal.h"
#include "dataset/align.h"
#include "metrics/confusion.h"
#include "seemly/error.h"
#include "systems/load.h"
#include "train/adapt.h"
#include "train/tuning.h"

namespace seemly::cli {
namespace {

void refuse_to_overwrite(const TrainCommand& command) {
  std::vector<std::filesystem::path> inputs = command.files;
  inputs.insert(inputs.end(),
                {command.development, command.reference, command.load.gold, command.training.cnn.vectors.file});
  for (const std::filesystem::path& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, command.output, absent)) {
      throw UsageError(fmt::format("-o would overwrite the input {}", input.string()));
    }
  }
}

dataset::Dataset load_beside(const std::filesystem::path& path, const TrainCommand& command,
                             const model::Outputs& outputs) {
  dataset::LoadOptions options = command.load;
  options.weight_column = options.span_column = "";
  return with_outputs(dataset::load({path}, options), outputs);
}

void check_answers_vary(const dataset::Dataset& data) {
  for (const model::Head& head : data.outputs.heads) {
    const dataset::Example* first = nullptr;
    bool varies = false;
    for (const dataset::Example& example : data.examples) {
      if (!example.has(head)) continue;
      if (first == nullptr) first = &example;
      varies |=
          !std::equal(&example.labels[head.first], &example.labels[head.first] + head.size, &first->labels[head.first]);
    }
    if (!varies)
      throw Error(fmt::format("there is nothing to learn about '{}': every row has the same label", head.name));
  }
}

// Returns the thresholds that were given outright.
std::vector<std::pair<std::string, float>> choose_flags(const std::vector<std::string>& flags,
                                                        model::Outputs& outputs) {
  std::vector<std::pair<std::string, float>> fixed;
  for (model::Score& score : outputs.scores) score.flags &= flags.empty();
  for (const std::string& flag : flags) {
    const auto [name, threshold] = named_number("--flag", flag);
    const auto score = outputs.find_score(name);
    if (!score) throw UsageError(fmt::format("--flag names '{}', which is not among the labels", name));
    if (threshold > 1.0F) throw UsageError("a --flag threshold must be from 0 to 1");
    outputs.scores[*score].flags = true;
    if (threshold) fixed.emplace_back(name, *threshold);
  }
  return fixed;
}

// Macro-F1 for each head that the data labels and the model has.
std::map<std::string, double> quality_of(const model::ModelFile& file, const dataset::Dataset& data) {
  const model::Outputs& outputs = file.info().outputs;
  const train::Matrix scores = train::scores_of(*systems::make_scorer(file), data);
  std::map<std::string, double> quality;
  for (const model::Head& head : data.outputs.heads) {
    const model::Head* own = outputs.find_head(head.name);
    if (own == nullptr || own->size != head.size) continue;
    metrics::Confusion confusion(std::max<size_t>(head.size, 2));
    for (size_t i = 0; i < data.size(); ++i) {
      if (data.examples[i].has(head)) confusion.add(data.examples[i].answer(head), outputs.decide(*own, scores[i]));
    }
    quality[head.name] = confusion.macro().f1;
  }
  return quality;
}

model::ModelFile make_model(const TrainCommand& command) {
  dataset::Dataset data = dataset::load(command.files, command.load);
  const auto fixed_thresholds = choose_flags(command.flags, data.outputs);
  if (command.from.empty()) check_answers_vary(data);
  dataset::Split split;
  if (command.development.empty()) {
    split = development_split(data);
  } else {
    split.held_out = load_beside(command.development, command, data.outputs);
    split.kept = std::move(data);
  }
  std::optional<dataset::Dataset> reference;
  if (!command.reference.empty()) reference = load_beside(command.reference, command, split.kept.outputs);

  const model::ModelFile file =
      command.from.empty()
          ? systems::train(split.kept, split.held_out, command.training, {}, reference ? &*reference : nullptr)
          : train::adapt(systems::open_model(command.from), split.kept, split.held_out, command.training.cnn.schedule,
                         command.training.cnn.seed, {});
  model::Info info = file.info();
  for (const auto& [name, threshold] : fixed_thresholds)
    info.outputs.scores[*info.outputs.find_score(name)].threshold = threshold;
  for (const auto& [name, f1] : quality_of(file, split.held_out))
    fmt::print(stderr, "  {:<20} {:.4f}\n", printable(name), f1);
  return file.with_info(info);
}

}  // namespace

std::pair<std::string, std::optional<float>> named_number(std::string_view option, const std::string& text) {
  const size_t sign = text.rfind('=');
  if (sign == std::string::npos) return {text, std::nullopt};
  float number = 0;
  const auto [end, failure] = std::from_chars(text.data() + sign + 1, text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size() || !(number >= 0)) {
    throw UsageError(fmt::format("{} {}: expected a number of 0 or more after the =", option, text));
  }
  return {text.substr(0, sign), number};
}

void train(const TrainCommand& command) {
  refuse_to_overwrite(command);
  AtomicFile output(command.output);  // A path that cannot be written should fail before the work, not after.
  tbb::task_arena arena(command.threads > 0 ? command.threads : tbb::task_arena::automatic);
  arena.execute([&] { output.write(make_model(command).bytes()); });
  output.commit();
}

}  // namespace seemly::cli
