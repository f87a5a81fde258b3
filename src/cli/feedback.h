#ifndef SEEMLY_CLI_FEEDBACK_H_
#define SEEMLY_CLI_FEEDBACK_H_

#include <cstdint>
#include <filesystem>
#include <vector>

namespace seemly::cli {

struct FeedbackCommand {
  std::filesystem::path file;
  std::vector<int64_t> deleted;
  bool delete_all = false;
};

// Prints the entries as JSON Lines, or deletes some.
void manage_feedback(const FeedbackCommand& command);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_FEEDBACK_H_
