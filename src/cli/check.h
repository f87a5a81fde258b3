#ifndef SEEMLY_CLI_CHECK_H_
#define SEEMLY_CLI_CHECK_H_

#include <string>
#include <vector>

#include "cli/model_options.h"

namespace seemly::cli {

struct CheckOptions {
  std::vector<std::string> texts;
  ModelOptions model;
  bool json = false;
  bool sentences = false;
};

void check(const CheckOptions& options);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_CHECK_H_
