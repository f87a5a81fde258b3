#include "cli/bulk_run.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "records/format.h"

namespace seemly::cli {
namespace {

// An unfinished file has no name yet, so there is nothing to tidy. Dying of the signal stops a shell's loop too.
extern "C" void report_interruption(int signal) {
  constexpr char kMessage[] = "\nseemly: interrupted; the output is incomplete, and no unfinished file was saved\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage, sizeof kMessage - 1);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, report_interruption) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the run quietly, even if the parent ignores it.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then reported like a full disk.
}

bool reads_terminal(const bulk::Job& job) {
  return (job.inputs.empty() || std::ranges::count(job.inputs, "-") > 0) && isatty(STDIN_FILENO) != 0;
}

// A bar would be drawn over results that go to the same terminal, or over what is being typed.
bool shares_terminal(const bulk::Job& job) {
  return (job.output == "-" && isatty(STDOUT_FILENO) != 0) || reads_terminal(job);
}

void refuse_text_for_file(const std::filesystem::path& input) {
  std::error_code unreadable;
  if (input.native().find(' ') == std::string::npos || input.has_parent_path() || records::format_of(input) ||
      std::filesystem::exists(input, unreadable))
    return;
  throw Error(
      fmt::format("there is no file '{}'; to judge those words, use `seemly check` or pipe them in", input.string()));
}

std::string describe(const bulk::Summary& summary, const bulk::Job& job) {
  std::string line = fmt::format("{} row{}, {} flagged, {} unfamiliar, {} rejected", summary.rows,
                                 summary.rows == 1 ? "" : "s", summary.flagged, summary.unfamiliar, summary.rejected);
  if (summary.without_text > 0) line += fmt::format(", {} without text", summary.without_text);
  if (const auto* filter = std::get_if<bulk::Filter>(&job.action)) {
    line += fmt::format("; {} kept, {} dropped", summary.rows - summary.rejected - summary.dropped, summary.dropped);
    if (filter->drop_sentences) line += fmt::format(", {} shortened", summary.shortened);
  }
  if (job.resume)
    line += fmt::format("; {} skipped as finished",
                        summary.files_skipped == 1 ? "1 file" : fmt::format("{} files", summary.files_skipped));
  return line;
}

}  // namespace

void run_bulk_job(const Classifier& classifier, bulk::Job job, bool quiet) {
  std::ranges::for_each(job.inputs, refuse_text_for_file);
  handle_signals();
  ProgressBar bar;
  if (!quiet && !shares_terminal(job)) job.progress = bar.progress();
  job.notice = [&](std::string_view message) {
    bar.clear();
    if (!quiet) say(message);
  };
  if (reads_terminal(job)) job.notice("reading what you type; Ctrl-D ends it");
  job.notice(describe(bulk::run(classifier, job), job));
}

}  // namespace seemly::cli
