#ifndef SEEMLY_CLI_TERMINAL_H_
#define SEEMLY_CLI_TERMINAL_H_

#include <string>
#include <string_view>

namespace seemly::cli {

// The text with everything that could steer a terminal, or reorder what it shows, written as an escape like \x1b.
std::string printable(std::string_view text, bool keep_lines = false);

// Whether standard output is a terminal, and NO_COLOR is unset or empty.
bool colour_wanted();

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_TERMINAL_H_
