// Each of these adds subcommands whose callbacks do the work. They are kept few, and apart from that work,
// because CLI11 is slow to compile.
#ifndef SEEMLY_CLI_COMMANDS_H_
#define SEEMLY_CLI_COMMANDS_H_

namespace CLI {
class App;
}

namespace seemly::cli {

void add_check_command(CLI::App& app);
void add_bulk_commands(CLI::App& app);      // classify, filter, censor
void add_model_commands(CLI::App& app);     // train, inspect
void add_research_commands(CLI::App& app);  // eval, reproduce
void add_server_commands(CLI::App& app);    // serve, feedback

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_COMMANDS_H_
