#ifndef SEEMLY_CLI_INSPECT_H_
#define SEEMLY_CLI_INSPECT_H_

#include <string>

namespace seemly::cli {

void inspect(const std::string& model);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_INSPECT_H_
