// The commands and their options as plain data, from which the manual page and shell completion are written.
#ifndef SEEMLY_CLI_USAGE_H_
#define SEEMLY_CLI_USAGE_H_

#include <string>
#include <string_view>
#include <vector>

namespace seemly::cli {

struct OptionUsage {
  std::vector<std::string> names;  // With their dashes; none for an argument that is only positional.
  std::string positional;          // Its name as an argument, if it can be one.
  std::string value;               // What it takes, such as FILE or TEXT:{clean,flagged}; empty for a flag.
  std::string usual;
  std::string description;
  std::string group;
  bool required = false;
  bool many = false;

  // The value without what is checked about it.
  std::string value_name() const { return value.substr(0, value.find(':')); }
};

struct Usage {
  std::string name;
  std::string description;
  std::string footer;
  std::vector<OptionUsage> options;
  std::vector<Usage> commands;
};

// In roff, for section 1.
std::string manual_page(const Usage& program, std::string_view version);

// For bash, zsh or fish.
std::string completion_script(const Usage& program, std::string_view shell);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_USAGE_H_
