// The options that several commands have. They are inline because each source that includes CLI11 is slow to compile.
#ifndef SEEMLY_CLI_SHARED_OPTIONS_H_
#define SEEMLY_CLI_SHARED_OPTIONS_H_

#include <CLI/CLI.hpp>

#include "cli/model_options.h"
#include "dataset/load.h"
#include "records/options.h"

namespace seemly::cli {

// A command's footer. The tests of the manual run each line.
inline std::string examples(std::initializer_list<const char*> arguments) {
  std::string footer = "Examples:";
  for (const char* line : arguments) footer.append("\n  seemly ").append(line);
  return footer;
}

inline void add_model_options(CLI::App& command, ModelOptions& options) {
  command.add_option("--model", options.model, "A model file, in place of the embedded model")->type_name("MODEL");
  command.add_option("--policy", options.policy, "A TOML file of thresholds and of allowed and blocked words")
      ->type_name("FILE");
  command.add_option("--threshold", options.threshold, "The offensive score, from 0 to 1, that flags a text");
}

inline void add_threads_option(CLI::App& command, size_t& threads) {
  command.add_option("--threads", threads, "At most this many; one for each core unless given")
      ->check(CLI::Range(1, 4096));
}

inline void add_read_options(CLI::App& command, records::ReadOptions& options) {
  command
      .add_option(
          "--column", options.column,
          "The text: a name, a number from 1 or a path such as post.body; found by its usual names unless given")
      ->type_name("COLUMN");
  command
      .add_option("--format", options.format, "lines, csv, tsv, jsonl or json; as the file's ending says unless given")
      ->type_name("FORMAT");
  command.add_option("--encoding", options.encoding, "Such as utf-8 or windows-1252; detected unless given")
      ->type_name("NAME");
  command.add_option("--header", options.header, "Whether a table has a row of column names; detected unless given")
      ->type_name("yes|no");
}

inline void add_label_options(CLI::App& command, dataset::LoadOptions& load) {
  command.add_option("--label", load.labels, "A column of labels, and the score that it is for (repeatable)")
      ->allow_extra_args(false)
      ->type_name("COLUMN[=SCORE]");
  command.add_option("--positive", load.positive, "The values that mean yes; all others then mean no")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("VALUES");
  command.add_option("--gold", load.gold, "Take the labels from this file, joined on id")->type_name("FILE");
  add_read_options(command, load.read);
}

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_SHARED_OPTIONS_H_
