#include "systems/load.h"

#include <fmt/core.h>

#include "baselines/constant.h"
#include "baselines/linear.h"
#include "baselines/lstm.h"
#include "baselines/rules.h"
#include "classify/cnn_scorer.h"
#include "classify/default_model.h"
#include "seemly/error.h"
#include "systems/catalogue.h"

namespace seemly::systems {

model::ModelFile open_model(const std::string& path) {
  return path == kDefaultModel ? default_model() : model::ModelFile::open(path);
}

std::shared_ptr<const Scorer> make_scorer(const model::ModelFile& file) {
  const std::optional<Family> family = find_family(file.info().system);
  if (!family) {
    throw Error(
        fmt::format("the model is of the system '{}', which this Seemly lacks: upgrade Seemly", file.info().system));
  }
  switch (*family) {
    case Family::kCnn:
      break;
    case Family::kLstm:
      return baselines::load_lstm(file);
    case Family::kLogistic:
    case Family::kFastText:
      return baselines::load_linear(file);
    case Family::kRules:
      return baselines::load_rules(file);
    case Family::kConstant:
      return baselines::load_constant(file);
  }
  return std::make_shared<CnnScorer>(file);
}

}  // namespace seemly::systems
