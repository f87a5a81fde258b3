#include "cli/train.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/atomic_file.h"
#include "base/number.h"
#include "classify/any_scorer.h"
#include "cli/labelled.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "cli/threads.h"
#include "dataset/align.h"
#include "evaluate/summary.h"
#include "seemly/error.h"
#include "systems/load.h"
#include "train/adapt.h"

namespace seemly::cli {
namespace {

std::vector<std::filesystem::path> inputs_of(const TrainCommand& command) {
  std::vector<std::filesystem::path> inputs = command.files;
  inputs.insert(inputs.end(), command.training.lists.begin(), command.training.lists.end());
  inputs.insert(inputs.end(),
                {command.development, command.reference, command.load.gold, command.training.cnn.vectors.file});
  return inputs;
}

dataset::Dataset load_beside(const std::filesystem::path& path, const TrainCommand& command,
                             const model::Outputs& outputs) {
  dataset::LoadOptions options = command.load;
  options.weight_column = options.span_column = "";
  options.part_of = &outputs;
  return with_outputs(load_labelled({path}, options), outputs);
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

void choose_flags(const std::vector<std::string>& flags, model::Outputs& outputs) {
  for (model::Score& score : outputs.scores) score.flags &= flags.empty();
  for (const std::string& flag : flags) {
    const auto [name, threshold] = named_number("--flag", flag);
    const auto place = outputs.find_score(name);
    if (!place) throw UsageError(fmt::format("--flag names '{}', which is not among the model's scores", name));
    if (threshold > 1.0F) throw UsageError("a --flag threshold must be from 0 to 1");
    model::Score& score = outputs.scores[*place];
    score = {score.name, threshold.value_or(score.threshold), true};
  }
}

void warn_of_rare_answers(const dataset::Dataset& data) {
  constexpr size_t kEnoughRows = 20;
  for (const model::Head& head : data.outputs.heads) {
    std::vector<size_t> rows(std::max<size_t>(head.size, 2));
    for (const dataset::Example& example : data.examples) {
      if (example.has(head)) ++rows[example.answer(head)];
    }
    const size_t rarest = std::min_element(rows.begin(), rows.end()) - rows.begin();
    if (rows[rarest] >= kEnoughRows) continue;
    const std::string answer =
        head.binary() ? (rarest == 0 ? "no" : "yes") : data.outputs.scores[head.first + rarest].name;
    fmt::print(
        stderr, "'{}' is {} in {} of the rows, so the model will lean away from that answer; add more if you can\n",
        printable(head.name), printable(answer), rows[rarest] == 0 ? "none" : fmt::format("only {}", rows[rarest]));
  }
}

// By head, macro-F1 and ROC-AUC as `eval` gives them; dashes if the model lacks the head or the rows all agree.
std::vector<std::string> figures(const model::ModelFile& file, dataset::Dataset data) {
  const std::vector<model::Head> heads = data.outputs.heads;
  const auto lacking = [&](const model::Head& head) { return file.info().outputs.find_head(head.name) == nullptr; };
  std::erase_if(data.outputs.heads, lacking);
  const std::vector<evaluate::Answers> answers = evaluate::answer(classifier_of(systems::make_scorer(file)), data);
  std::vector<std::string> cells(heads.size(), fmt::format("{:>8} {:>8}", "-", "-"));
  for (size_t i = 0, answered = 0; i < heads.size(); ++i) {
    if (lacking(heads[i])) continue;
    const evaluate::Summary summary(answers[answered++], {.rounds = 1});
    if (summary.roc_auc) cells[i] = fmt::format("{:8.4f} {:8.4f}", summary.macro.f1.value, summary.roc_auc->value);
  }
  return cells;
}

void report(const model::ModelFile& file, const std::optional<model::ModelFile>& original, dataset::Dataset held_out) {
  if (original) {
    fmt::print(stderr, "On {} held-out rows:\n  {:<20} {:>17}   {:>17}\n", held_out.size(), "", "before", "after");
  } else {
    fmt::print(stderr, "On the {} development rows, which also chose the epoch and thresholds:\n", held_out.size());
  }
  fmt::print(stderr, "  {:<20} {}macro-F1  ROC-AUC\n", "", original ? "macro-F1  ROC-AUC   " : "");
  std::erase_if(held_out.outputs.heads, [&](const model::Head& head) {
    return std::ranges::none_of(held_out.examples, [&](const dataset::Example& example) { return example.has(head); });
  });
  const std::vector<std::string> before = original ? figures(*original, held_out) : std::vector<std::string>();
  const std::vector<std::string> after = figures(file, held_out);
  for (size_t i = 0; i < after.size(); ++i) {
    fmt::print(stderr, "  {:<20} {}{}\n", printable(held_out.outputs.heads[i].name), original ? before[i] + "   " : "",
               after[i]);
  }
}

model::ModelFile make_model(const TrainCommand& command) {
  std::optional<model::ModelFile> original;
  if (!command.from.empty()) original = systems::open_model(command.from);
  dataset::Dataset data = load_labelled(command.files, command.load);
  if (original) notice_renamed_label(command.load, data, original->info().outputs);
  if (command.flags.empty()) notice_no_verdict(data);
  if (!original) {
    choose_flags(command.flags, data.outputs);  // They also say which words are sensitive.
    check_answers_vary(data);
  }
  fmt::print(stderr, "Learning from {} rows{}\n", data.size(),
             data.skipped > 0 ? fmt::format("; {} more have no text or no label", data.skipped) : "");
  warn_of_rare_answers(data);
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
  choose_flags(command.flags, info.outputs);
  file = file.with_info(info);
  if (split.held_out.size() > 0) report(file, original, std::move(split.held_out));
  return file;
}

}  // namespace

std::pair<std::string, std::optional<float>> named_number(std::string_view option, const std::string& text) {
  const size_t sign = text.rfind('=');
  if (sign == std::string::npos) return {text, std::nullopt};
  const float number = number_in<float>(text.substr(sign + 1)).value_or(-1);
  if (!(number >= 0)) {
    throw UsageError(fmt::format("{} {}: expected a number of 0 or more after the =", option, text));
  }
  return {text.substr(0, sign), number};
}

void train(const TrainCommand& command) {
  refuse_to_overwrite(inputs_of(command), command.output);
  AtomicFile output(command.output);  // A path that cannot be written should fail before the work, not after.
  on_threads(command.threads, [&] { output.write(make_model(command).bytes()); });
  output.commit();
  fmt::print(stderr, "Wrote {}\n", printable(command.output.string()));
}

}  // namespace seemly::cli
