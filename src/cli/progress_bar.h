#ifndef SEEMLY_CLI_PROGRESS_BAR_H_
#define SEEMLY_CLI_PROGRESS_BAR_H_

#include <chrono>
#include <string_view>

#include "base/progress.h"

namespace seemly::cli {

// One line on standard error with a bar and the time left. It shows only on a terminal, and only once a job has taken
// long enough to need it, and it is wiped when destroyed.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  // A negative share is an unknown one, and shows the state alone.
  void update(double share_done, std::string_view state);

  // Makes way for a message. The next update draws the line again.
  void clear();

  // Calls update(), so it must not outlive the bar. Empty when nothing would be shown.
  Progress progress();

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
};

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_PROGRESS_BAR_H_
