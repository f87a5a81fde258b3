#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/inspect.h"
#include "cli/shared_options.h"
#include "cli/system_options.h"
#include "cli/train.h"
#include "systems/catalogue.h"
#include "train/adapt.h"

namespace seemly::cli {
namespace {

// What the options hold before it is turned into the trainer's terms.
struct TrainArguments {
  TrainCommand command;
  std::vector<size_t> widths = {3};
  std::vector<size_t> filters = {256};
  std::vector<std::string> label_weights;
  std::string class_weights;
  bool paper = false;
};

void add_network_options(CLI::App& group, TrainArguments& arguments) {
  train::CnnOptions& cnn = arguments.command.training.cnn;
  group.option_defaults()->always_capture_default();
  group.add_option("--vectors", cnn.vectors.file, "Start from these word vectors (word2vec, GloVe or fastText)")
      ->type_name("FILE")
      ->default_str("");
  group.add_option("--dimensions", cnn.vectors.dimensions, "Size of a word vector; larger --vectors are reduced to it");
  group.add_option("--vocabulary", cnn.vectors.most_words, "Most words that the model knows")
      ->check(CLI::Range(1, 4000000));
  group.add_option("--ngram-buckets", cnn.ngram_buckets, "Vectors for character n-grams; 0 for none");
  group.add_option("--widths", arguments.widths, "Words under each filter, such as 2,3,5")
      ->delimiter(',')
      ->allow_extra_args(false);
  group.add_option("--filters", arguments.filters, "Filters of each width")->delimiter(',')->allow_extra_args(false);
  group.add_option("--hidden", cnn.hidden, "Units in the dense layer");
  group.add_flag("--multichannel", cnn.vectors.multichannel, "Keep a frozen copy of the vectors beside the tuned one");
  group.add_flag("--paper", arguments.paper, "The paper's network: no n-grams and no handling of disguises");
  group.add_option("--dropout", cnn.regularisation.dropout, "After the vectors and before the output")
      ->check(CLI::Range(0.0, 0.95));
  group.add_option("--max-norm", cnn.regularisation.max_norm, "Longest that a dense unit's weights may be")
      ->check(CLI::PositiveNumber);
  group.add_option("--misspell", cnn.regularisation.misspell, "Share of words shown misspelt or as unknown")
      ->check(CLI::Range(0.0, 1.0));
  group.add_option("--word-weight", cnn.word_learning.weight, "Weight of each word's own loss")
      ->check(CLI::Range(0.0, 100.0));
}

void add_schedule_options(CLI::App& group, TrainArguments& arguments) {
  train::CnnOptions& cnn = arguments.command.training.cnn;
  group.add_option("--epochs", cnn.schedule.epochs, "Most passes over the data; by default set by its size")
      ->check(CLI::Range(1, 100000));
  group.add_option("--rate", cnn.schedule.rate, "Learning rate of the layers")->check(CLI::PositiveNumber);
  group.add_option("--vector-rate", cnn.schedule.vector_rate, "Learning rate of the word vectors")
      ->check(CLI::NonNegativeNumber);
  group.add_option("--class-weights", arguments.class_weights, "The first is the default, except with --from")
      ->check(CLI::IsMember({"balanced", "none"}));
  group.add_option("--label-weight", arguments.label_weights, "How much a label counts (repeatable)")
      ->type_name("LABEL=WEIGHT")
      ->allow_extra_args(false);
  group.option_defaults()->always_capture_default();
  group.add_option("--batch", cnn.schedule.batch_size, "Rows in each step")->check(CLI::Range(1, 65536));
  group.add_option("--patience", cnn.schedule.patience,
                   "Stop after this many epochs without gain; 0 keeps the last epoch");
  group.add_option("--seed", cnn.seed, "The same seed and data give the same model");
}

void add_baseline_options(CLI::App& group, systems::TrainOptions& options) {
  group.add_option("--units", options.units, "lstm, bilstm: units in each direction")->capture_default_str();
  group.add_option("--cost", options.cost, "logistic: liblinear's C; the higher, the weaker the penalty")
      ->check(CLI::Range(1e-6, 1e6))
      ->capture_default_str();
  group.add_option("--lists", options.lists, "rules-a2, rules-a3: files of offensive words and phrases")
      ->type_name("FILE");
}

void add_system_groups(CLI::App& command, TrainArguments& arguments) {
  command.add_option("--system", arguments.command.training.system, systems::list_systems())
      ->type_name("NAME")
      ->capture_default_str();
  add_network_options(*command.add_option_group("Network"), arguments);
  add_schedule_options(*command.add_option_group("Learning"), arguments);
  add_baseline_options(*command.add_option_group("Other systems"), arguments.command.training);
}

TrainCommand resolve(const CLI::App& app, const TrainArguments& arguments) {
  const auto given = [&](const std::string& name) {
    const CLI::Option* option = app.get_option_no_throw(name);
    return option != nullptr && option->count() > 0;
  };
  check_options_apply(arguments.command.training.system, given);
  TrainCommand command = arguments.command;
  train::CnnOptions& cnn = command.training.cnn;
  if (arguments.filters.size() != 1 && arguments.filters.size() != arguments.widths.size()) {
    throw UsageError("--filters takes one number, or one for each of --widths");
  }
  cnn.groups.clear();
  for (size_t i = 0; i < arguments.widths.size(); ++i) {
    cnn.groups.push_back({arguments.widths[i], arguments.filters[i % arguments.filters.size()]});
  }
  if (arguments.paper) cnn.keep_to_the_paper();
  if (given("--dimensions")) command.training.fasttext.dimensions = cnn.vectors.dimensions;
  if (given("--epochs")) command.training.fasttext.epochs = cnn.schedule.epochs;
  if (given("--rate")) command.training.fasttext.learning_rate = cnn.schedule.rate;
  if (!command.from.empty()) {
    if (app.count("--epochs") == 0) cnn.schedule.epochs = train::kAdaptingSchedule.epochs;
    if (app.count("--rate") == 0) cnn.schedule.rate = train::kAdaptingSchedule.rate;
    if (app.count("--vector-rate") == 0) cnn.schedule.vector_rate = train::kAdaptingSchedule.vector_rate;
    if (app.count("--patience") == 0) cnn.schedule.patience = train::kAdaptingSchedule.patience;
    cnn.schedule.balance_classes = train::kAdaptingSchedule.balance_classes;
  }
  if (!arguments.class_weights.empty()) cnn.schedule.balance_classes = arguments.class_weights == "balanced";
  for (const std::string& text : arguments.label_weights) {
    const auto [name, weight] = named_number("--label-weight", text);
    if (!weight) throw UsageError("--label-weight takes LABEL=WEIGHT");
    cnn.schedule.head_weights[name] = *weight;
  }
  return command;
}

void add_train_command(CLI::App& app) {
  const auto arguments = std::make_shared<TrainArguments>();
  TrainCommand& command = arguments->command;
  CLI::App* sub = app.add_subcommand("train", "Learn a model from labelled texts");
  sub->add_option("FILE", command.files, "Labelled texts, or a file of feedback")->required();
  sub->add_option("-o,--output", command.output, "The model file to write")->type_name("FILE")->required();
  CLI::Option* from = sub->add_option("--from", command.from, "Fine-tune this model; `default` is the embedded one")
                          ->type_name("MODEL");
  add_label_options(*sub, command.load);
  sub->add_option("--weight-column", command.load.weight_column, "A column that says how much each row counts")
      ->type_name("COLUMN");
  sub->add_option("--span-column", command.load.span_column, "A column of offending spans, to learn which words offend")
      ->type_name("COLUMN");
  sub->add_option("--dev", command.development,
                  "Choose the epoch and thresholds on this file, not on a tenth of the data")
      ->type_name("FILE");
  sub->add_option("--calibrate", command.reference, "Map the scores onto the scale of this file's labels")
      ->type_name("FILE")
      ->excludes(from);
  sub->add_option("--flag", command.flags, "Only these scores flag a text (repeatable)")
      ->type_name("SCORE[=THRESHOLD]")
      ->allow_extra_args(false);
  add_threads_option(*sub, command.threads);
  add_system_groups(*sub, *arguments);
  CLI::App* network = sub->get_option_group("Network");
  for (CLI::Option* option : network->get_options()) {
    if (option != network->get_help_ptr()) option->excludes(from);
  }
  sub->footer(examples({"train decisions.csv --from default -o ours.safetensors",
                        "train olid/olid-training-v1.0.tsv --label subtask_a --system logistic -o m.safetensors"}));
  sub->callback([sub, arguments] { train(resolve(*sub, *arguments)); });
}

}  // namespace

std::function<systems::TrainOptions()> add_system_options(CLI::App& command) {
  const auto arguments = std::make_shared<TrainArguments>();
  add_system_groups(command, *arguments);
  return [&command, arguments] { return resolve(command, *arguments).training; };
}

void add_model_commands(CLI::App& app) {
  add_train_command(app);
  const auto model = std::make_shared<ModelOptions>();
  CLI::App* sub = app.add_subcommand("inspect", "Show what a model is, and which CPU instructions are in use");
  add_model_options(*sub, *model);
  sub->add_option("MODEL", model->model, "The same as --model")->excludes("--model")->type_name("MODEL");
  sub->footer(examples({"inspect m.safetensors", "inspect --policy policies/game.toml"}));
  sub->callback([model] { inspect(*model); });
}

}  // namespace seemly::cli
