#ifndef SEEMLY_CLI_OUTPUTS_H_
#define SEEMLY_CLI_OUTPUTS_H_

#include <filesystem>
#include <span>

#include "seemly/error.h"

namespace seemly::cli {

inline void refuse_to_overwrite(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, output, absent))
      throw UsageError("the output would overwrite the input " + input.string());
  }
}

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_OUTPUTS_H_
