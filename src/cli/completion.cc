#include <fmt/format.h>

#include <algorithm>

#include "cli/usage.h"
#include "seemly/error.h"

namespace seemly::cli {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// The values that an option takes, between spaces: a value such as yes|no, or a description
// that opens with a bare list, such as "csv, tsv or json; ...".
std::string choices_of(const OptionUsage& option) {
  if (option.value.find('|') != std::string::npos) return replaced(option.value_name(), "|", " ");
  const std::string opening = option.description.substr(0, option.description.find(';'));
  const std::string list = replaced(replaced(opening, ", ", ","), " or ", ",");
  const bool bare = list.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-,") == std::string::npos;
  return bare ? replaced(list, ",", " ") : "";
}

bool may_be_a_file(const OptionUsage& option) {
  const std::string name = option.value_name();
  const auto named = [&](const char* kind) { return name.ends_with(kind); };
  return std::ranges::any_of(std::initializer_list<const char*>{"FILE", "PATH", "DIR", "MODEL", "TEXT"}, named);
}

std::string bash_values(const OptionUsage& option) {
  const std::string choices = choices_of(option);
  return !choices.empty() ? "words='" + choices + "'" : may_be_a_file(option) ? "compopt -o default" : ":";
}

std::string bash_case(const Usage& command) {
  std::string values;
  std::string arguments = ":";
  std::vector<std::string> names;
  for (const OptionUsage& option : command.options) {
    names.insert(names.end(), option.names.begin(), option.names.end());
    if (!option.positional.empty()) arguments = bash_values(option);
    if (option.names.empty() || option.value.empty()) continue;
    values += fmt::format("        {}) {} ;;\n", fmt::join(option.names, " | "), bash_values(option));
  }
  if (!command.commands.empty()) {
    std::vector<std::string> commands;
    for (const Usage& inner : command.commands) commands.push_back(inner.name);
    arguments = fmt::format("words='{}'", fmt::join(commands, " "));
  }
  return fmt::format(R"(    {})
      case $previous in
{}        *) if [[ $current == -* ]]; then words='{}'; else {}; fi ;;
      esac ;;
)",
                     command.name, values, fmt::join(names, " "), arguments);
}

std::string bash(const Usage& program) {
  std::string cases = bash_case(program);
  for (const Usage& command : program.commands) cases += bash_case(command);
  return fmt::format(R"script(_seemly() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command=seemly words=
  ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
  # Bash makes three words of --name=value.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  case $command in
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -F _seemly seemly
)script",
                     cases);
}

std::string zsh_quoted(const std::string& text) { return "'" + replaced(text, "'", R"('\'')") + "'"; }

std::string zsh_arguments(const Usage& command) {
  std::string lines = "_arguments -S";
  for (const OptionUsage& option : command.options) {
    const std::string choices = choices_of(option);
    const std::string action = !choices.empty() ? "(" + choices + ")" : may_be_a_file(option) ? "_files" : " ";
    if (!option.positional.empty()) {
      lines += " \\\n    " + zsh_quoted(fmt::format("{}:{}:{}", option.many ? "*" : "", option.positional, action));
    }
    const std::string description = replaced(replaced(option.description, "\\", "\\\\"), "]", "\\]");
    for (const std::string& name : option.names) {
      const std::string value = option.value.empty() ? "" : fmt::format(":{}:{}", option.value_name(), action);
      const char* joint = value.empty() ? "" : name.starts_with("--") ? "=" : "+";
      const char* repeats = option.many ? "*" : "";
      lines += " \\\n    " + zsh_quoted(fmt::format("{}{}{}[{}]{}", repeats, name, joint, description, value));
    }
  }
  return lines;
}

std::string zsh(const Usage& program) {
  std::string commands;
  std::string cases;
  for (const Usage& command : program.commands) {
    commands += "    " + zsh_quoted(command.name + ":" + command.description) + "\n";
    cases += fmt::format("  {}) {} ;;\n", command.name, zsh_arguments(command));
  }
  return fmt::format(R"(#compdef seemly
if ((CURRENT == 2)); then
  local commands=(
{}  )
  _describe command commands || {}
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     commands, zsh_arguments(program), cases);
}

std::string fish_quoted(const std::string& text) {
  return "'" + replaced(replaced(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_lines(const Usage& command, const std::string& condition) {
  std::string lines;
  for (const OptionUsage& option : command.options) {
    const std::string choices = choices_of(option);
    const std::string values = !choices.empty() ? " -f -a '" + choices + "'" : may_be_a_file(option) ? " -F" : " -f";
    const std::string start = "complete -c seemly -n " + fish_quoted(condition);
    if (!option.positional.empty()) lines += start + values + "\n";
    if (option.names.empty()) continue;
    lines += start;
    for (const std::string& name : option.names) {
      lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    lines += fmt::format("{} -d {}\n", option.value.empty() ? "" : " -r" + values, fish_quoted(option.description));
  }
  return lines;
}

std::string fish(const Usage& program) {
  std::string script = "complete -c seemly -f\n" + fish_lines(program, "__fish_use_subcommand");
  for (const Usage& command : program.commands) {
    script += fmt::format("complete -c seemly -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          fish_quoted(command.description));
    script += fish_lines(command, "contains -- " + command.name + " (commandline -opc)[2]");
  }
  return script;
}

}  // namespace

std::string completion_script(const Usage& program, std::string_view shell) {
  if (shell == "bash") return bash(program);
  if (shell == "zsh") return zsh(program);
  if (shell == "fish") return fish(program);
  throw UsageError(fmt::format("there is no completion for the shell '{}'; choose bash, zsh or fish", shell));
}

}  // namespace seemly::cli
