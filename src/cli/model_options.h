#ifndef SEEMLY_CLI_MODEL_OPTIONS_H_
#define SEEMLY_CLI_MODEL_OPTIONS_H_

#include <optional>
#include <string>

#include "seemly/classifier.h"

namespace seemly::cli {

struct ModelOptions {
  std::string model = "default";
  std::string policy;
  std::optional<float> threshold;
};

Policy make_policy(const ModelOptions& options);

Classifier make_classifier(const ModelOptions& options);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_MODEL_OPTIONS_H_
