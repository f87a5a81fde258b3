#include <fmt/core.h>

#include <algorithm>

#include "cli/usage.h"

namespace seemly::cli {
namespace {

constexpr std::string_view kClosingSections = R"(.SH EXIT STATUS
0 when the command is done, 1 when it failed, and 2 for wrong usage.
Results go to standard output; progress and messages go to standard error.
.SH ENVIRONMENT
.TP
.B SEEMLY_API_KEYS
API keys for \fBserve\fR.
.TP
.B SEEMLY_SIMD
The newest instruction set to use, such as AVX2. Scores are the same with each.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B WNSEARCHDIR
The folder of WordNet's dictionary, for the rule systems.
.SH FILES
These are under /usr, or wherever Seemly was installed.
.TP
.I share/doc/seemly/
The whole manual, and the model card.
.TP
.I share/seemly/policies/
Policies to start from, for \fB\-\-policy\fR.
.TP
.I lib/systemd/system/seemly.service
Runs \fBserve\fR once \fI/etc/seemly/keys\fR holds a key.
)";

// Roff would take some of these as requests, and set the others in a form that cannot be pasted into a shell.
std::string escaped(std::string_view text) {
  std::string roff;
  for (const char letter : text) {
    if (letter == '.' && (roff.empty() || roff.back() == '\n')) roff += "\\&";
    constexpr std::string_view kSpecial = "\\-'`";
    constexpr std::string_view kSpelt[] = {"\\e", "\\-", "\\(aq", "\\(ga"};
    const size_t special = kSpecial.find(letter);
    roff += special == std::string_view::npos ? std::string_view(&letter, 1) : kSpelt[special];
  }
  return roff;
}

std::string argument_of(const OptionUsage& option) {
  return fmt::format("\\fI{}\\fR{}", escaped(option.positional), option.many ? "..." : "");
}

std::string entry_for(const OptionUsage& option) {
  std::string names = option.positional.empty() ? "" : argument_of(option);
  for (const std::string& name : option.names) {
    names += fmt::format("{}\\fB{}\\fR", names.empty() ? "" : ", ", escaped(name));
  }
  if (!option.names.empty() && !option.value.empty()) names += " \\fI" + escaped(option.value_name()) + "\\fR";
  std::string description = option.description;
  if (option.required && option.positional.empty()) description += " (required)";
  if (!option.usual.empty()) description += " (default: " + option.usual + ")";
  return fmt::format(".TP\n{}\n{}\n", names, escaped(description));
}

std::string entries_for(const Usage& command) {
  std::vector<std::string> groups = {""};
  for (const OptionUsage& option : command.options) {
    if (std::find(groups.begin(), groups.end(), option.group) == groups.end()) groups.push_back(option.group);
  }
  std::string roff;
  for (const std::string& group : groups) {
    if (!group.empty()) roff += ".PP\n" + escaped(group) + ":\n";
    for (const OptionUsage& option : command.options) roff += option.group == group ? entry_for(option) : "";
  }
  return roff;
}

std::string verbatim(const std::string& text) { return text.empty() ? "" : ".PP\n.nf\n" + escaped(text) + "\n.fi\n"; }

}  // namespace

std::string manual_page(const Usage& program, std::string_view version) {
  std::string roff = fmt::format(".TH SEEMLY 1 \"\" \"{}\" \"User Commands\"\n.ad l\n.nh\n", version);
  roff += ".SH NAME\nseemly \\- find offensive language in text\n.SH SYNOPSIS\n.nf\n";
  for (const Usage& command : program.commands) {
    roff += fmt::format("\\fBseemly {}\\fR [\\fIOPTION\\fR...]", escaped(command.name));
    for (const OptionUsage& option : command.options) {
      if (option.positional.empty()) continue;
      roff += option.required ? " " + argument_of(option) : " [" + argument_of(option) + "]";
    }
    roff += '\n';
  }
  roff += fmt::format(".fi\n.SH DESCRIPTION\n{}\n{}", escaped(program.description), verbatim(program.footer));
  roff += ".SH OPTIONS\n" + entries_for(program) + ".SH COMMANDS\n";
  for (const Usage& command : program.commands) {
    roff += fmt::format(".SS seemly {}\n{}\n{}{}", escaped(command.name), escaped(command.description),
                        entries_for(command), verbatim(command.footer));
  }
  return roff.append(kClosingSections);
}

}  // namespace seemly::cli
