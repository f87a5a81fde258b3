#include "cli/mistakes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace seemly::cli {
namespace {

using Names = std::vector<std::string>;

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t at = 0; at < to.size(); ++at) {
      const size_t replaced = diagonal + (letter == to[at] ? 0 : 1);
      diagonal = std::exchange(row[at + 1], std::min({replaced, row[at] + 1, row[at + 1] + 1}));
    }
  }
  return row.back();
}

// The name that the word is a slip for or runs on from, as "evaluate" does from "eval". Empty if there is none.
std::string nearest(const std::string& word, const Names& names) {
  const auto distance = [&](const std::string& name) {
    return name.size() > 2 && word.starts_with(name) ? 1 : edit_distance(word, name);
  };
  const auto best = std::ranges::min_element(names, {}, distance);
  return distance(*best) <= std::min<size_t>(2, word.size() / 3) ? *best : "";
}

Names options_of(const Usage& command) {
  Names names;
  for (const OptionUsage& option : command.options) names.insert(names.end(), option.names.begin(), option.names.end());
  return names;
}

std::string unknown_option(const Usage& program, const Usage& command, const std::string& argument) {
  const std::string name = argument.substr(0, argument.find('='));
  const std::string message = fmt::format("{} has no option '{}'", command.name, name);
  Names owners;
  for (const Usage& other : program.commands) {
    if (std::ranges::count(options_of(other), name) > 0) owners.push_back(other.name);
  }
  if (!owners.empty()) return fmt::format("{}, which is for {}", message, fmt::join(owners, ", "));
  const std::string meant = nearest(name, options_of(command));
  return meant.empty() ? message + "; put -- before a text or a name that starts with a dash"
                       : fmt::format("{}; the nearest is {}", message, meant);
}

std::string describe(const Usage& program, const Usage& command, const Names& unexpected, std::string_view cause) {
  for (const std::string& argument : unexpected) {
    if (argument == "--") continue;
    return argument.starts_with('-') ? unknown_option(program, command, argument)
                                     : fmt::format("{} has no use for '{}'", command.name, argument);
  }
  constexpr std::string_view kNoNumber = "Could not convert: ";
  if (cause.starts_with(kNoNumber)) return fmt::format("expected a plain number in {}", cause.substr(kNoNumber.size()));
  if (cause.find("At Most") != std::string_view::npos)
    return fmt::format("{} may be given only once", cause.substr(0, cause.find(':')));
  return std::string(cause);
}

}  // namespace

std::string unknown_command(const Usage& program, const std::string& word) {
  Names names;
  for (const Usage& command : program.commands) names.push_back(command.name);
  if (word.starts_with('-'))
    return fmt::format("the command comes before '{}'; choose from {}", word, fmt::join(names, ", "));
  if (word.find(' ') != std::string::npos) return "to judge a text, put the command before it: seemly check \"...\"";
  const std::string meant = nearest(word, names);
  return meant.empty() ? fmt::format("there is no command '{}'; choose from {}", word, fmt::join(names, ", "))
                       : fmt::format("there is no command '{}'; the nearest is {}", word, meant);
}

std::string wrong_arguments(const Usage& program, const std::string& command, const Names& unexpected,
                            std::string_view cause) {
  const Usage& usage = *std::ranges::find(program.commands, command, &Usage::name);
  return fmt::format("{}. See `seemly {} --help`", describe(program, usage, unexpected, cause), command);
}

}  // namespace seemly::cli
