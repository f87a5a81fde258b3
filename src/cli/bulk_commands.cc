#include <CLI/CLI.hpp>
#include <memory>

#include "cli/bulk_run.h"
#include "cli/commands.h"
#include "cli/model_options.h"
#include "cli/read_options.h"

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
  command->add_option("files", job.inputs, "Files or folders; standard input if there are none, or for -")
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
  command->add_option("--threads", job.threads, "At most this many; one for each core unless given")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  command->add_flag("-q,--quiet", request->quiet, "No progress bar and no summary");
  command->callback([request] {
    request->job.also_read = {request->model.model, request->model.policy};
    if constexpr (std::is_same_v<Action, bulk::Classify>)
      std::get<Action>(request->job.action).has_policy = !request->model.policy.empty();
    run_bulk_job(make_classifier(request->model), request->job, request->quiet);
  });
  return {command, &job.action.emplace<Action>()};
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
      ->type_name("LEVEL");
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
}

}  // namespace

void add_read_options(CLI::App& command, records::ReadOptions& options) {
  command
      .add_option("--column", options.column,
                  "The text: a name, a number from 1 or a path such as post.body; found "
                  "by its usual names unless given")
      ->type_name("COLUMN");
  command
      .add_option("--format", options.format, "lines, csv, tsv, jsonl or json; as the file's ending says unless given")
      ->type_name("FORMAT");
  command.add_option("--encoding", options.encoding, "Such as utf-8 or windows-1252; detected unless given")
      ->type_name("NAME");
  command.add_option("--header", options.header, "Whether a table has a row of column names; detected unless given")
      ->type_name("yes|no");
}

void add_bulk_commands(CLI::App& app) {
  add_classify(app);
  add_filter(app);
  add_censor(app);
}

}  // namespace seemly::cli
