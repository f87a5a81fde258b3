// Each of these adds subcommands whose callbacks do the work. They are kept few, and apart from that work,
// because CLI11 is slow to compile.
#ifndef SEEMLY_CLI_COMMANDS_H_
#define SEEMLY_CLI_COMMANDS_H_

#include <functional>

namespace CLI {
class App;
}

namespace seemly::systems {
struct TrainOptions;
}

namespace seemly::cli {

void add_scoring_commands(CLI::App& app);   // check, classify, filter, censor
void add_model_commands(CLI::App& app);     // train, inspect
void add_research_commands(CLI::App& app);  // eval, reproduce
void add_server_commands(CLI::App& app);    // serve, feedback

// Adds --system and the options of `train` that say how it learns, which `eval` has too. Call the result after parsing.
std::function<systems::TrainOptions()> add_system_options(CLI::App& command);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_COMMANDS_H_
