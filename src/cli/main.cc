#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/usage_commands.h"
#include "engine/kernels.h"
#include "seemly/error.h"

namespace seemly::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

// Leaves out ranges and exclusions, which drown the options' names; a mistake in either gets its own message.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_type_size() == 0 || option->get_positional()) return "";
    const std::string type = option->get_type_name();
    const std::string usual = option->get_default_str();
    return " " + type.substr(0, type.find(':')) + (usual.empty() ? "" : "=" + usual);
  }
};

int run(int argc, char** argv) {
  CLI::App app("Seemly tells whether a text is offensive, in what way, against whom, and which words make it so.",
               "seemly");
  app.formatter(std::make_shared<PlainFormatter>());
  app.set_version_flag("--version", "seemly " SEEMLY_VERSION);
  app.footer("Try:  seemly check \"you are an idiot\"\nFor a command's options:  seemly COMMAND --help");
  app.require_subcommand(0, 1);
  add_check_command(app);
  add_bulk_commands(app);
  add_server_commands(app);
  add_model_commands(app);
  add_research_commands(app);
  add_usage_commands(app);
  for (CLI::App* command : app.get_subcommands({})) {
    if (command->get_footer() == app.get_footer()) command->footer("");
  }

  if (const char* limit = std::getenv("SEEMLY_SIMD")) engine::limit_instruction_set(limit);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    return app.exit(failure) == 0 ? 0 : kWrongUsage;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return kWrongUsage;
  }
  if (std::fflush(stdout) != 0) throw Error("cannot write the output: " + std::generic_category().message(errno));
  return 0;
}

// Messages may quote the user's files.
int report(std::string_view message, int status) {
  std::fputs(("seemly: " + printable(message, /*keep_lines=*/true) + "\n").c_str(), stderr);
  return status;
}

}  // namespace
}  // namespace seemly::cli

int main(int argc, char** argv) {
  namespace cli = seemly::cli;
  try {
    return cli::run(argc, argv);
  } catch (const seemly::UsageError& failure) {
    return cli::report(failure.what(), cli::kWrongUsage);
  } catch (const std::bad_alloc&) {
    return cli::report("out of memory", cli::kFailed);
  } catch (const std::exception& failure) {
    return cli::report(failure.what(), cli::kFailed);
  }
}
