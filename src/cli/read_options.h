#ifndef SEEMLY_CLI_READ_OPTIONS_H_
#define SEEMLY_CLI_READ_OPTIONS_H_

#include "dataset/load.h"
#include "records/options.h"

namespace CLI {
class App;
}

namespace seemly::cli {

// --column, --format, --encoding and --header, for any command that reads records.
void add_read_options(CLI::App& command, records::ReadOptions& options);

// Those, and --label, --positive and --gold, for any command that reads labelled texts.
void add_label_options(CLI::App& command, dataset::LoadOptions& load);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_READ_OPTIONS_H_
