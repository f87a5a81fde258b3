#ifndef SEEMLY_CLI_TERMINAL_H_
#define SEEMLY_CLI_TERMINAL_H_

#include <string>
#include <string_view>

namespace seemly::cli {

// The text with everything that could steer a terminal, or reorder what it shows, written as an escape like \x1b.
std::string printable(std::string_view text, bool keep_lines = false);

// Writes a message to standard error, after the program's name. It may quote the user's files.
void say(std::string_view message);

// Whether standard output is a terminal, and NO_COLOR is unset or empty.
bool colour_wanted();

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_TERMINAL_H_
