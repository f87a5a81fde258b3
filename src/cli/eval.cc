#include "cli/eval.h"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include "base/atomic_file.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "evaluate/cross_validation.h"
#include "evaluate/predictions.h"
#include "evaluate/report.h"
#include "systems/load.h"

namespace seemly::cli {
namespace {

namespace fs = std::filesystem;
using evaluate::Answers;

tbb::task_arena arena_of(int threads) { return {threads > 0 ? threads : tbb::task_arena::automatic}; }

void refuse_to_overwrite(const EvalCommand& command, const fs::path& output) {
  std::vector<fs::path> inputs = command.files;
  inputs.insert(inputs.end(), command.training.lists.begin(), command.training.lists.end());
  inputs.insert(inputs.end(), {command.load.gold, command.model.model, command.model.policy, command.predictions,
                               command.rival_model, command.rival_predictions, command.training.cnn.vectors.file});
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(input, output, absent))
      throw UsageError(fmt::format("the output would overwrite the input {}", input.string()));
  }
}

std::string name_of(const std::string& model, const fs::path& predictions) {
  if (!predictions.empty()) return predictions.string();
  return model == systems::kDefaultModel ? "the embedded model" : model;
}

std::vector<Answers> answers_of(const ModelOptions& model, const fs::path& predictions, const EvalCommand& command,
                                const dataset::Dataset& data) {
  return predictions.empty() ? evaluate::answer(make_classifier(model), data)
                             : evaluate::read_predictions(predictions, data, command.load.positive);
}

evaluate::Evaluation measure(const EvalCommand& command, const dataset::Dataset& data) {
  const metrics::Resampling resampling{command.resamples, command.training.cnn.seed};
  evaluate::Evaluation evaluation{name_of(command.model.model, command.predictions), "", data.source, data.skipped};
  std::vector<Answers> rival;
  if (!command.rival_model.empty() || !command.rival_predictions.empty()) {
    evaluation.rival = name_of(command.rival_model, command.rival_predictions);
    ModelOptions rival_model;
    rival_model.model = command.rival_model;
    rival = answers_of(rival_model, command.rival_predictions, command, data);
  }
  if (command.folds > 0) {
    ProgressBar bar;
    const evaluate::CrossValidation validation(data, command.training, command.folds, resampling.seed, bar.progress());
    evaluation.system = fmt::format("{} in {}-fold cross-validation", command.training.system, command.folds);
    for (const Answers& answers : validation.answers) {
      evaluation.summaries.emplace_back(answers, resampling).fold_macro_f1 = validation.fold_macro_f1(answers);
    }
  } else {
    for (Answers& answers : answers_of(command.model, command.predictions, command, data)) {
      evaluation.summaries.emplace_back(std::move(answers), resampling);
    }
  }
  for (size_t head = 0; head < rival.size(); ++head) evaluation.summaries[head].compare_with(rival[head], resampling);
  if (command.precision) evaluation.search_precision(*command.precision);
  return evaluation;
}

// Opened before the work, so that a path that cannot be written fails at once.
std::unique_ptr<AtomicFile> open_output(const EvalCommand& command, const fs::path& path) {
  if (path.empty()) return nullptr;
  refuse_to_overwrite(command, path);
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
  const dataset::Dataset data = dataset::load(command.files, command.load);
  const evaluate::Evaluation evaluation = arena_of(command.threads).execute([&] { return measure(command, data); });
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

void reproduce(const evaluate::ReproduceOptions& options, int threads) {
  const std::string tables =
      arena_of(threads).execute([&] { return evaluate::reproduce(options, ProgressBar().progress()); });
  fmt::print("{}", printable(tables, /*keep_lines=*/true));
}

}  // namespace seemly::cli
