#ifndef SEEMLY_BULK_PLAN_H_
#define SEEMLY_BULK_PLAN_H_

#include <filesystem>
#include <vector>

#include "bulk/job.h"
#include "records/format.h"

namespace seemly::bulk {

// Inputs that go into one output.
struct Shard {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::filesystem::path dropped;  // May be empty.
};

struct Plan {
  std::vector<Shard> shards;
  bool in_folder = false;
  std::vector<std::filesystem::path> passed_over;
};

// Decides which file goes where. Throws before anything is written if an output would replace an input or another.
Plan make_plan(const Job& job);

// The format of an output, given the name and the format of its first input.
records::Format output_format(const Job& job, const std::filesystem::path& output, const std::filesystem::path& input,
                              records::Format input_format);

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_PLAN_H_
