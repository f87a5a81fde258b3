#include "cli/eval.h"

#include <fmt/core.h>

#include "base/atomic_file.h"
#include "classify/any_scorer.h"
#include "cli/labelled.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "cli/threads.h"
#include "evaluate/cross_validation.h"
#include "evaluate/predictions.h"
#include "evaluate/report.h"
#include "systems/load.h"

namespace seemly::cli {
namespace {

namespace fs = std::filesystem;
using evaluate::Answers;

std::vector<fs::path> inputs_of(const EvalCommand& command) {
  std::vector<fs::path> inputs = command.files;
  inputs.insert(inputs.end(), command.training.lists.begin(), command.training.lists.end());
  inputs.insert(inputs.end(), {command.load.gold, command.model.model, command.model.policy, command.predictions,
                               command.rival_model, command.rival_predictions, command.training.cnn.vectors.file});
  return inputs;
}

// A model, or else a file of predictions.
struct Entrant {
  Entrant(const ModelOptions& model, const fs::path& file) : predictions(file), name(file.string()) {
    if (!file.empty()) return;
    classifier = make_classifier(model);
    name = model.model == systems::kDefaultModel ? "the embedded model" : model.model;
  }

  std::vector<Answers> answers(const dataset::Dataset& data, const EvalCommand& command) const {
    return classifier ? evaluate::answer(*classifier, data)
                      : evaluate::read_predictions(predictions, data, command.load.positive);
  }

  std::optional<Classifier> classifier;
  fs::path predictions;
  std::string name;
};

evaluate::Evaluation measure(const EvalCommand& command, dataset::Dataset& data) {
  const auto enter = [&](const ModelOptions& model, const fs::path& predictions) {
    Entrant entrant(model, predictions);
    // Labels that were found, not asked for, are no reason to fail.
    if (entrant.classifier && command.load.labels.empty())
      evaluate::keep_answerable_heads(scorer_of(*entrant.classifier).outputs(), data);
    return entrant;
  };
  std::optional<Entrant> own;
  std::optional<Entrant> rival;
  if (command.folds == 0) own = enter(command.model, command.predictions);
  if (own && own->classifier) notice_renamed_label(command.load, data, scorer_of(*own->classifier).outputs());
  if (!command.rival_model.empty() || !command.rival_predictions.empty()) {
    rival = enter({command.rival_model, "", std::nullopt}, command.rival_predictions);
  }
  const std::vector<Answers> rival_answers = rival ? rival->answers(data, command) : std::vector<Answers>();

  const metrics::Resampling resampling{command.resamples, command.training.cnn.seed};
  evaluate::Evaluation evaluation{own ? own->name : "", rival ? rival->name : "", data.source, data.skipped};
  if (own) {
    for (Answers& answers : own->answers(data, command))
      evaluation.summaries.emplace_back(std::move(answers), resampling);
  } else {
    ProgressBar bar;
    const evaluate::CrossValidation validation(data, command.training, command.folds, resampling.seed, bar.progress());
    evaluation.system = fmt::format("{} in {}-fold cross-validation", command.training.system, command.folds);
    for (const Answers& answers : validation.answers) {
      evaluation.summaries.emplace_back(answers, resampling).fold_macro_f1 = validation.fold_macro_f1(answers);
    }
  }
  for (size_t head = 0; head < rival_answers.size(); ++head)
    evaluation.summaries[head].compare_with(rival_answers[head], resampling);
  if (command.precision) evaluation.search_precision(*command.precision);
  return evaluation;
}

// Opened before the work, so that a path that cannot be written fails at once.
std::unique_ptr<AtomicFile> open_output(const EvalCommand& command, const fs::path& path) {
  if (path.empty()) return nullptr;
  refuse_to_overwrite(inputs_of(command), path);
  return std::make_unique<AtomicFile>(path);
}

}  // namespace

void eval(const EvalCommand& command) {
  if (!command.report.empty() &&
      fs::absolute(command.report).lexically_normal() == fs::absolute("." / command.output).lexically_normal()) {
    throw UsageError("-o and --report name the same file");
  }
  const std::unique_ptr<AtomicFile> report = open_output(command, command.report);
  const std::unique_ptr<AtomicFile> output = open_output(command, command.output == "-" ? "" : command.output);
  dataset::Dataset data = load_labelled(command.files, command.load);
  const evaluate::Evaluation evaluation = on_threads(command.threads, [&] { return measure(command, data); });
  if (report) {
    report->write(html_report(evaluation, data));
    report->commit();
  }
  const std::string text =
      command.json ? json_report(evaluation) : printable(text_report(evaluation), /*keep_lines=*/true);
  if (!output) return fmt::print("{}", text);
  output->write(text);
  output->commit();
}

void reproduce(const evaluate::ReproduceOptions& options, size_t threads) {
  const std::string tables =
      on_threads(threads, [&] { return evaluate::reproduce(options, ProgressBar().progress()); });
  fmt::print("{}", printable(tables, /*keep_lines=*/true));
}

}  // namespace seemly::cli
