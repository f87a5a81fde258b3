#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/feedback.h"
#include "cli/serve.h"
#include "cli/shared_options.h"

namespace seemly::cli {
namespace {

void add_serve_command(CLI::App& app) {
  const auto command = std::make_shared<ServeCommand>();
  server::TransportOptions& transport = command->transport;
  CLI::App* sub = app.add_subcommand("serve", "Run the HTTP API, the Perspective-compatible API and the web page");
  sub->add_option("--host", transport.host, "The address to listen on; any but loopback needs keys")
      ->type_name("ADDRESS")
      ->capture_default_str();
  sub->add_option("--port", transport.port, "0 takes any that is free")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  add_model_options(*sub, command->model);
  sub->add_option("--feedback", command->feedback, "Store moderators' decisions in this SQLite file")
      ->type_name("FILE");
  CLI::Option* keys =
      sub->add_option("--keys", command->keys, "API keys, one to a line; or set SEEMLY_API_KEYS")->type_name("FILE");
  sub->add_flag("--no-keys", command->no_keys, "Serve anyone who can reach --host")->excludes(keys);
  sub->add_option("--allow-host", command->access.host_names,
                  "Without keys: a name by which callers reach this server (repeatable)")
      ->allow_extra_args(false)
      ->type_name("NAME");
  sub->add_option("--rate-limit", command->access.requests_a_second, "Requests a second for each key")
      ->check(CLI::Range(0.001, 1e9))
      ->type_name("N");
  sub->add_option("--language", command->language, "The model's language, for the Perspective API")
      ->type_name("CODE")
      ->capture_default_str();
  sub->add_flag("--any-language", command->any_language,
                "Perspective API: score other languages too, instead of failing");
  add_threads_option(*sub, transport.threads);
  sub->add_option("--max-connections", transport.most_connections, "Any more are refused with 503")
      ->check(CLI::Range(1, 1000000))
      ->capture_default_str();
  sub->add_option_function<int>(
         "--timeout", [&transport](int seconds) { transport.patience = std::chrono::seconds(seconds); },
         "How long to wait for a slow client; 10 unless given")
      ->check(CLI::Range(1, 3600))
      ->type_name("SECONDS");
  sub->footer(examples({"serve --policy policies/game.toml --feedback feedback.db"}));
  sub->callback([command] { serve(*command); });
}

void add_feedback_command(CLI::App& app) {
  const auto command = std::make_shared<FeedbackCommand>();
  CLI::App* sub =
      app.add_subcommand("feedback", "Export the decisions that `serve` has stored, as JSON Lines, or delete them");
  sub->add_option("FILE", command->file, "The file given to serve --feedback")->required();
  CLI::Option* ids = sub->add_option("--delete", command->deleted, "Delete these entries")
                         ->delimiter(',')
                         ->allow_extra_args(false)
                         ->type_name("IDS");
  sub->add_flag("--delete-all", command->delete_all, "Delete every entry")->excludes(ids);
  sub->footer(examples({"feedback feedback.db > decisions.jsonl", "feedback feedback.db --delete 7,9"}));
  sub->callback([command] { manage_feedback(*command); });
}

}  // namespace

void add_server_commands(CLI::App& app) {
  add_serve_command(app);
  add_feedback_command(app);
}

}  // namespace seemly::cli
