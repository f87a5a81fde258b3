#ifndef SEEMLY_CLI_INSPECT_H_
#define SEEMLY_CLI_INSPECT_H_

#include "cli/model_options.h"

namespace seemly::cli {

void inspect(const ModelOptions& options);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_INSPECT_H_
