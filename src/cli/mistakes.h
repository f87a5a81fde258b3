// What to tell someone whose command line could not be parsed.
#ifndef SEEMLY_CLI_MISTAKES_H_
#define SEEMLY_CLI_MISTAKES_H_

#include <string>
#include <string_view>
#include <vector>

#include "cli/usage.h"

namespace seemly::cli {

// For a first word that is no command.
std::string unknown_command(const Usage& program, const std::string& word);

// `unexpected` are the arguments that the command had no use for, and `cause` is the parser's own message.
std::string wrong_arguments(const Usage& program, const std::string& command,
                            const std::vector<std::string>& unexpected, std::string_view cause);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_MISTAKES_H_
