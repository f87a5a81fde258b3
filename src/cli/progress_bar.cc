#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace seemly::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery(100);
constexpr size_t kBarWidth = 16;

bool can_redraw() {
  const char* const kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<long>(std::min(seconds + 1, 1e8));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar() : enabled_(can_redraw()) {}

void ProgressBar::update(double share_done, std::string_view state) {
  const Clock::time_point now = Clock::now();
  if (!enabled_ || now - last_drawn_ < kRedrawEvery) return;
  last_drawn_ = now;

  std::string line(state);
  if (share_done > 0) {
    const double share = std::min(share_done, 1.0);
    const double left = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    const std::string filled(static_cast<size_t>(share * kBarWidth), '#');
    line = fmt::format("[{:-<{}}] {:3}% {} left  {}", filled, kBarWidth, static_cast<int>(100 * share),
                       clock_time(left), state);
  }
  line.resize(std::min(line.size(), terminal_width() - 1));  // A line that wraps cannot be drawn over.
  std::fputs(("\r" + line + "\x1b[K").c_str(), stderr);
  drawn_ = true;
}

void ProgressBar::clear() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
  drawn_ = false;
}

Progress ProgressBar::progress() {
  if (!enabled_) return {};
  return [this](double share_done, std::string_view state) { update(share_done, state); };
}

}  // namespace seemly::cli
