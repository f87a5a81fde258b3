#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/mistakes.h"
#include "cli/terminal.h"
#include "cli/usage_commands.h"
#include "engine/kernels.h"
#include "seemly/error.h"

namespace seemly::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

int run(std::vector<std::string> arguments) {
  CLI::App app("Seemly tells whether a text is offensive, in what way, against whom, and which words make it so.",
               "seemly");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "seemly " SEEMLY_VERSION);
  app.footer("Try:  seemly check \"you are an idiot\"\nFor a command's options:  seemly COMMAND --help");
  app.require_subcommand(0, 1);
  add_scoring_commands(app);
  add_server_commands(app);
  add_model_commands(app);
  add_research_commands(app);
  add_usage_commands(app);
  name_values(app);
  for (CLI::App* command : app.get_subcommands({})) {
    if (command->get_footer() == app.get_footer()) command->footer("");
  }

  if (const char* limit = std::getenv("SEEMLY_SIMD")) engine::limit_instruction_set(limit);
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& failure) {
    if (failure.get_exit_code() == 0) return app.exit(failure);
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty() || chosen[0]->get_name() != arguments[0])
      throw UsageError(unknown_command(usage_of(app), arguments[0]));
    throw UsageError(wrong_arguments(usage_of(app), arguments[0], app.remaining(/*recurse=*/true), failure.what()));
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return kWrongUsage;
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error("cannot write the output: " + std::generic_category().message(errno));
  return 0;
}

}  // namespace
}  // namespace seemly::cli

int main(int argc, char** argv) {
  namespace cli = seemly::cli;
  try {
    return cli::run({argv + 1, argv + argc});
  } catch (const seemly::UsageError& failure) {
    cli::say(failure.what());
    return cli::kWrongUsage;
  } catch (const std::bad_alloc&) {
    cli::say("out of memory");
  } catch (const std::exception& failure) {
    cli::say(failure.what());
  }
  return cli::kFailed;
}
