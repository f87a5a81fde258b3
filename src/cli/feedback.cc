#include "cli/feedback.h"

#include <fmt/core.h>

#include "cli/terminal.h"
#include "feedback/entries.h"
#include "seemly/error.h"

namespace seemly::cli {

void manage_feedback(const FeedbackCommand& command) {
  feedback::Store store(command.file, feedback::Store::IfMissing::kFail);
  if (command.delete_all || !command.deleted.empty()) {
    size_t count = command.delete_all ? store.remove_all() : 0;
    for (const int64_t id : command.deleted) count += store.remove(id);
    if (count < command.deleted.size()) throw Error(fmt::format("deleted {}; the other ids are not there", count));
    return say(fmt::format("deleted {}", count));
  }
  store.each(0, [](const feedback::Entry& entry) {
    std::string line;
    append_json(entry, line);
    fmt::print("{}\n", line);
    return true;
  });
}

}  // namespace seemly::cli
