#include "cli/train.h"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <charconv>

#include "base/atomic_file.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "dataset/align.h"
#include "evaluate/summary.h"
#include "seemly/error.h"
#include "systems/load.h"
#include "train/adapt.h"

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

// Macro-F1 and ROC-AUC as `eval` gives them, or dashes if the model lacks the head.
std::string figures(const model::ModelFile& file, const dataset::Dataset& data, const model::Head& head) {
  if (file.info().outputs.find_head(head.name) == nullptr) return fmt::format("{:>8} {:>8}", "-", "-");
  dataset::Dataset one_head = data;
  one_head.outputs.heads = {head};
  const evaluate::Summary summary(evaluate::answer(Classifier(systems::make_scorer(file)), one_head).at(0),
                                  {.rounds = 1});
  return fmt::format("{:8.4f} {:>8}", summary.macro.f1.value,
                     summary.roc_auc ? fmt::format("{:.4f}", summary.roc_auc->value) : "-");
}

void report(const model::ModelFile& file, const std::optional<model::ModelFile>& original,
            const dataset::Dataset& held_out) {
  if (original) {
    fmt::print(stderr, "On {} held-out rows:\n  {:<20} {:>17}   {:>17}\n", held_out.size(), "", "before", "after");
  } else {
    fmt::print(stderr, "On the {} development rows, which also chose the epoch and thresholds:\n", held_out.size());
  }
  fmt::print(stderr, "  {:<20} {}macro-F1  ROC-AUC\n", "", original ? "macro-F1  ROC-AUC   " : "");
  for (const model::Head& head : held_out.outputs.heads) {
    const auto labelled = [&](const dataset::Example& example) { return example.has(head); };
    if (std::none_of(held_out.examples.begin(), held_out.examples.end(), labelled)) continue;
    fmt::print(stderr, "  {:<20} {}{}\n", printable(head.name),
               original ? figures(*original, held_out, head) + "   " : "", figures(file, held_out, head));
  }
}

model::ModelFile make_model(const TrainCommand& command) {
  std::optional<model::ModelFile> original;
  if (!command.from.empty()) original = systems::open_model(command.from);
  dataset::Dataset data = dataset::load(command.files, command.load);
  const auto fixed_thresholds = choose_flags(command.flags, data.outputs);
  if (!original) check_answers_vary(data);
  fmt::print(stderr, "Learning from {} rows{}\n", data.size(),
             data.skipped > 0 ? fmt::format("; {} more have no text or no label", data.skipped) : "");
  dataset::Split split;
  if (command.development.empty()) {
    split = development_split(data);
  } else {
    split.held_out = load_beside(command.development, command, data.outputs);
    split.kept = std::move(data);
  }
  data = {};
  std::optional<dataset::Dataset> reference;
  if (!command.reference.empty()) reference = load_beside(command.reference, command, split.kept.outputs);

  ProgressBar bar;
  const train::CnnOptions& cnn = command.training.cnn;
  model::ModelFile file =
      original ? train::adapt(*original, split.kept, split.held_out, cnn.schedule, cnn.seed, bar.progress())
               : systems::train(split.kept, split.held_out, command.training, bar.progress(),
                                reference ? &*reference : nullptr);
  bar.clear();
  model::Info info = file.info();
  for (const auto& [name, threshold] : fixed_thresholds)
    info.outputs.scores[*info.outputs.find_score(name)].threshold = threshold;
  file = file.with_info(info);
  if (split.held_out.size() > 0) report(file, original, split.held_out);
  return file;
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
  fmt::print(stderr, "Wrote {}\n", printable(command.output.string()));
}

}  // namespace seemly::cli
