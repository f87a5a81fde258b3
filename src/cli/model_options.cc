#include "cli/model_options.h"

#include "classify/any_scorer.h"
#include "systems/load.h"

namespace seemly::cli {

Policy make_policy(const ModelOptions& options) {
  Policy policy = options.policy.empty() ? Policy() : Policy::load(options.policy);
  if (options.threshold)
    policy.thresholds.push_back({std::string(model::kOffensive), options.threshold, "--threshold"});
  return policy;
}

Classifier make_classifier(const ModelOptions& options) {
  const Policy policy = make_policy(options);
  return classifier_of(systems::make_scorer(systems::open_model(options.model)), policy);
}

}  // namespace seemly::cli
