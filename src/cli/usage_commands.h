// `manual` and `completion`, which describe the very options that the program parses.
// This is a header for main.cc because each source that includes CLI11 is slow to compile.
#ifndef SEEMLY_CLI_USAGE_COMMANDS_H_
#define SEEMLY_CLI_USAGE_COMMANDS_H_

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/usage.h"

namespace seemly::cli {

// CLI11 hides whatever has no group, and keeps a group of options as a command without a name.
inline void add_usage(const CLI::App& app, const std::string& group, Usage& usage) {
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty() || (!group.empty() && option == app.get_help_ptr())) continue;
    OptionUsage& added = usage.options.emplace_back();
    for (const std::string& name : option->get_snames()) added.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) added.names.push_back("--" + name);
    if (option->get_positional()) added.positional = option->get_name(/*positional=*/true);
    if (option->get_items_expected_max() > 0) {
      added.value = option->get_type_name();
      added.usual = option->get_default_str();
    }
    added.description = option->get_description();
    added.group = option->get_group() == "Options" ? group : option->get_group();
    added.required = option->get_required();
    added.many = option->get_expected_max() > 1;
  }
  for (const CLI::App* inner : app.get_subcommands({})) {
    if (inner->get_group().empty()) continue;
    if (inner->get_name().empty()) {
      add_usage(*inner, inner->get_group(), usage);
    } else {
      usage.commands.push_back({inner->get_name(), inner->get_description(), inner->get_footer(), {}, {}});
      add_usage(*inner, "", usage.commands.back());
    }
  }
}

inline Usage usage_of(const CLI::App& app) {
  Usage usage{app.get_name(), app.get_description(), app.get_footer(), {}, {}};
  add_usage(app, "", usage);
  return usage;
}

inline void add_usage_commands(CLI::App& app) {
  CLI::App* completion = app.add_subcommand("completion", "Print the script that completes commands in a shell");
  const CLI::Option* shell = completion->add_option("SHELL", "bash, zsh or fish")->required()->type_name("NAME");
  completion->callback([&app, shell] { fmt::print("{}", completion_script(usage_of(app), shell->as<std::string>())); });
  app.add_subcommand("manual", "Print the manual page, for `man -l -`")->callback([&app] {
    fmt::print("{}", manual_page(usage_of(app), app.version()));
  });
}

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_USAGE_COMMANDS_H_
