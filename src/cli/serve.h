#ifndef SEEMLY_CLI_SERVE_H_
#define SEEMLY_CLI_SERVE_H_

#include <filesystem>
#include <string>
#include <vector>

#include "cli/model_options.h"
#include "server/transport.h"

namespace seemly::cli {

struct ServeCommand {
  ModelOptions model;
  server::TransportOptions transport;
  server::AccessRules access;
  std::filesystem::path keys;
  std::filesystem::path feedback;
  std::string language = "en";
  bool any_language = false;
  bool no_keys = false;
};

// Until SIGTERM or SIGINT. SIGHUP reloads.
void serve(const ServeCommand& command);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_SERVE_H_
