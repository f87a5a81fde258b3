#include <CLI/CLI.hpp>
#include <memory>

#include "cli/bulk_run.h"
#include "cli/check.h"
#include "cli/commands.h"
#include "cli/shared_options.h"

namespace seemly::cli {
namespace {

struct Request {
  ModelOptions model;
  bulk::Job job;
  bool quiet = false;
};

// Adds a command with the options that all three share, and gives it with the settings of its own action.
template <typename Action>
std::pair<CLI::App*, Action*> add_command(CLI::App& app, const char* name, const char* description) {
  const auto request = std::make_shared<Request>();
  bulk::Job& job = request->job;
  CLI::App* command = app.add_subcommand(name, description);
  command->add_option("FILE", job.inputs, "Files or folders; standard input if there are none, or for -")
      ->type_name("FILE");
  command
      ->add_option("-o,--output", job.output,
                   "A file, whose ending gives its format and compression, or a folder "
                   "that gets a file for each input")
      ->type_name("PATH");
  command
      ->add_option("--to", job.to,
                   std::is_same_v<Action, bulk::Classify> ? "jsonl, json, csv, tsv or offenseval"
                                                          : "jsonl, json, csv or tsv; the input's format unless given")
      ->type_name("FORMAT");
  add_read_options(*command, job.read);
  add_model_options(*command, request->model);
  command->add_option("--rejects", job.rejects, "Set malformed records aside in this file, and go on")
      ->type_name("FILE");
  command->add_flag("--resume", job.resume, "Skip the inputs whose output is already in the folder");
  add_threads_option(*command, job.threads);
  command->add_flag("-q,--quiet", request->quiet, "No progress bar and no summary");
  command->callback([request] {
    request->job.also_read = {request->model.model, request->model.policy};
    if constexpr (std::is_same_v<Action, bulk::Classify>)
      std::get<Action>(request->job.action).has_policy = !request->model.policy.empty();
    run_bulk_job(make_classifier(request->model), request->job, request->quiet);
  });
  return {command, &job.action.emplace<Action>()};
}

void add_check(CLI::App& app) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App* sub = app.add_subcommand("check", "Judge texts given here, for a person to read");
  sub->add_option(
      "TEXT", options->texts,
      "Each text in quotes, with -- before one that starts with a dash; with none, all of a pipe is one text");
  sub->add_flag("--json", options->json, "One line of JSON for each text");
  sub->add_flag("--sentences", options->sentences, "Also judge each sentence on its own");
  add_model_options(*sub, options->model);
  sub->footer(examples({R"(check "you are an idiot" "have a nice day")", R"(check --json --threshold 0.8 "oh damn")"}));
  sub->callback([options] { check(*options); });
}

void add_classify(CLI::App& app) {
  const auto [command, classify] =
      add_command<bulk::Classify>(app, "classify", "Give one result for each record of files or standard input");
  command->add_option("--fields", classify->fields, "Only these parts of the result, such as flagged,offensive")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("NAMES");
  command->add_flag("--spans", classify->detail.spans, "Add the offending words, with offsets in code points");
  command->add_flag("--sentences", classify->detail.sentences,
                    "Add each sentence's score, and the share that is flagged");
  command->add_option("--task", classify->task, "With --to offenseval, the level to decide: a (the default), b or c")
      ->type_name("a|b|c");
  command->footer(examples({"classify comments.csv -o scored.csv", "classify chat.txt --fields flagged,spans"}));
}

void add_filter(CLI::App& app) {
  const auto [command, filter] = add_command<bulk::Filter>(app, "filter", "Give the records that are clean, unchanged");
  command
      ->add_option_function<std::string>(
          "--keep", [&keep = filter->keep_flagged](const std::string& which) { keep = which == "flagged"; },
          "Which records to give; clean unless given")
      ->check(CLI::IsMember({"clean", "flagged"}));
  command->add_option("--dropped", filter->dropped, "Write the other records to this file, or folder if -o is one")
      ->type_name("PATH");
  command
      ->add_option_function<float>(
          "--max-share", [&most = filter->max_share](float share) { most = share; },
          "Count a record as clean if at most this share of its text, from 0 to 1, is in flagged sentences")
      ->type_name("SHARE");
  command->add_flag("--drop-sentences", filter->drop_sentences, "Cut out the flagged sentences and keep the rest");
  command->footer(examples(
      {"filter comments.csv -o clean.csv --dropped flagged.csv", "filter shards/ -o clean/ --max-share 0.1 --resume"}));
}

void add_censor(CLI::App& app) {
  const auto [command, censor] =
      add_command<bulk::Censor>(app, "censor", "Give the same records with the offending words masked");
  Mask& mask = censor->mask;
  CLI::Option* character = command->add_option("--mask", mask.character, "Written for each character; * unless given")
                               ->type_name("CHARACTER");
  CLI::Option* keep_first = command->add_flag("--keep-first", mask.keep_first, "Leave the first letter of each word");
  command->add_option("--replacement", mask.replacement, "Written for each offending word or phrase as a whole")
      ->excludes(character, keep_first);
  command->footer(examples({"censor chat.txt --keep-first", "censor chat.json -o censored.json"}));
}

}  // namespace

void add_scoring_commands(CLI::App& app) {
  add_check(app);
  add_classify(app);
  add_filter(app);
  add_censor(app);
}

}  // namespace seemly::cli
