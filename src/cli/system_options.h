#ifndef SEEMLY_CLI_SYSTEM_OPTIONS_H_
#define SEEMLY_CLI_SYSTEM_OPTIONS_H_

#include <functional>
#include <string>

namespace seemly::cli {

// Throws UsageError for an unknown system, or if an option was given that it would ignore.
void check_options_apply(const std::string& system, const std::function<bool(const std::string& option)>& given);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_SYSTEM_OPTIONS_H_
