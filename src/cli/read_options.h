#ifndef SEEMLY_CLI_READ_OPTIONS_H_
#define SEEMLY_CLI_READ_OPTIONS_H_

#include "records/options.h"

namespace CLI {
class App;
}

namespace seemly::cli {

// --column, --format, --encoding and --header, for any command that reads records.
void add_read_options(CLI::App& command, records::ReadOptions& options);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_READ_OPTIONS_H_
