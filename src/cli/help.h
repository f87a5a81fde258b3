// How --help looks. This is a header for main.cc because each source that includes CLI11 is slow to compile.
#ifndef SEEMLY_CLI_HELP_H_
#define SEEMLY_CLI_HELP_H_

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>

namespace seemly::cli {

class HelpFormatter : public CLI::Formatter {
 public:
  // Leaves out ranges and exclusions, which drown the options' names; a mistake in either gets its own message.
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_type_size() == 0 || option->get_positional()) return "";
    const std::string type = option->get_type_name();
    return " " + type.substr(0, type.find(':'));
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    std::string usual = option->get_type_size() == 0 ? "" : option->get_default_str();
    std::erase_if(usual, [](char mark) { return mark == '[' || mark == ']'; });
    std::string text = option->get_description() + (usual.empty() ? "" : " (default " + usual + ")");
    const size_t room = kWidth - get_column_width();
    for (size_t line = 0; text.size() - line > room;) {
      line = text.rfind(' ', line + room) + 1;
      text[line - 1] = '\n';
    }
    return text;
  }

  // A group of options.
  std::string make_expanded(const CLI::App* group) const override {
    return make_group(group->get_group(), false,
                      group->get_options([&](const CLI::Option* option) { return option != group->get_help_ptr(); }));
  }

 private:
  static constexpr size_t kWidth = 100;
};

// Puts words that a user knows in place of C++'s types, throughout a command.
inline void name_values(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    const std::string type = option->get_type_name();
    if (type.starts_with("UINT") || type.starts_with("INT")) option->type_name("N");
    if (type.starts_with("FLOAT")) option->type_name("NUMBER");
    if (!type.starts_with("TEXT:{")) continue;
    std::string choices = type.substr(type.find('{') + 1, type.find('}') - type.find('{') - 1);
    std::ranges::replace(choices, ',', '|');
    option->type_name(choices);
  }
  for (CLI::App* inner : command.get_subcommands({})) name_values(*inner);
}

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_HELP_H_
