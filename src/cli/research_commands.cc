#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/eval.h"
#include "cli/shared_options.h"
#include "seemly/error.h"

namespace seemly::cli {
namespace {

// Without --folds nothing is trained, so such an option would pass unnoticed.
void refuse_training_options(const CLI::App& command) {
  std::vector<const CLI::Option*> options = {command.get_option("--system")};
  for (const CLI::App* group : command.get_subcommands(std::function<bool(const CLI::App*)>())) {
    for (const CLI::Option* option : group->get_options()) options.push_back(option);
  }
  for (const CLI::Option* option : options) {
    if (option->count() == 0 || option->get_name() == "--seed") continue;
    throw UsageError(option->get_name() + " says how to train; add --folds to cross-validate, or name a --model");
  }
}

void add_eval_command(CLI::App& app) {
  const auto command = std::make_shared<EvalCommand>();
  CLI::App* sub = app.add_subcommand("eval", "Measure a model, or a file of predictions, on labelled texts");
  sub->add_option("FILE", command->files,
                  "Labelled texts, or a file of feedback; not needed with --gold and --predictions");
  add_label_options(*sub, command->load);
  add_model_options(*sub, command->model);
  sub->add_option("--predictions", command->predictions, "Measure the labels or scores in this file, not a model")
      ->excludes("--model", "--policy", "--threshold")
      ->type_name("FILE");
  sub->add_option("--folds", command->folds, "Cross-validate --system, with the options of `train` below")
      ->check(CLI::Range(2, 1000))
      ->excludes("--model", "--policy", "--threshold", "--predictions")
      ->type_name("N");
  sub->add_option("--compare", command->rival_model, "Test against this model; `default` is the embedded one")
      ->type_name("MODEL");
  sub->add_option("--compare-predictions", command->rival_predictions, "Test against this file of predictions")
      ->excludes("--compare")
      ->type_name("FILE");
  sub->add_option("--precision", command->precision, "Find the threshold that reaches this precision, such as 0.9");
  sub->add_option("--resamples", command->resamples, "Rounds of the bootstrap and of the paired test")
      ->check(CLI::Range(20, 100000))
      ->capture_default_str();
  sub->add_flag("--json", command->json, "The figures as one line of JSON");
  sub->add_option("-o,--output", command->output, "Write the figures here, not to standard output")->type_name("FILE");
  sub->add_option("--report", command->report, "Also write a web page with plots and the worst mistakes")
      ->type_name("FILE");
  add_threads_option(*sub, command->threads);
  sub->footer(
      examples({"eval test.csv --model new.safetensors --compare default", "eval train.csv --folds 5 --system logistic",
                "eval --gold olid/labels-levela.csv --predictions submission.csv"}));
  sub->callback([sub, command, training = add_system_options(*sub)] {
    if (command->precision && !(command->precision > 0.0 && command->precision <= 1.0)) {
      throw UsageError("--precision must be above 0 and at most 1, such as 0.9");
    }
    if (command->files.empty() &&
        (command->load.gold.empty() || command->predictions.empty() || !command->rival_model.empty()))
      throw UsageError("name a FILE of labelled texts; only --gold with --predictions needs none");
    if (command->folds == 0) refuse_training_options(*sub);
    command->training = training();
    eval(*command);
  });
}

void add_reproduce_command(CLI::App& app) {
  const auto options = std::make_shared<evaluate::ReproduceOptions>();
  const auto threads = std::make_shared<size_t>(0);
  CLI::App* sub = app.add_subcommand("reproduce", "Rerun the tables of the JTML and Hope papers");
  sub->add_option("DIR", options->folder, "The folder of OLID's files; scripts/download-data makes one")->required();
  sub->add_option("--vectors", options->vectors,
                  "word2vec=FILE or fasttext=FILE (repeatable); a bare FILE is the latter")
      ->allow_extra_args(false)
      ->type_name("[KIND=]FILE");
  sub->add_flag("--stand-ins", options->stand_ins, "Label the vectors as stand-ins for the published ones")
      ->needs("--vectors");
  sub->add_option("--lists", options->lists, "Lists of offensive words: Davidson's and von Ahn's")->type_name("FILE");
  sub->add_flag("--quick", options->quick, "Fewer folds and epochs, to see it work");
  sub->add_option("--only", options->only, "One paper alone")->check(CLI::IsMember({"jtml", "hope"}));
  sub->add_option("--seed", options->seed, "For the splits and the training")->capture_default_str();
  sub->add_option("--seeds", options->seeds, "Give the mean of this many runs, from --seed up")
      ->check(CLI::Range(1, 100))
      ->type_name("N");
  add_threads_option(*sub, *threads);
  sub->footer(examples({"reproduce olid --only hope --lists olid/bad-words.txt"}));
  sub->callback([options, threads] { reproduce(*options, *threads); });
}

}  // namespace

void add_research_commands(CLI::App& app) {
  add_eval_command(app);
  add_reproduce_command(app);
}

}  // namespace seemly::cli
