#include "systems/load.h"

#include <fmt/core.h>

#include "classify/cnn_scorer.h"
#include "classify/default_model.h"
#include "seemly/error.h"

namespace seemly::systems {

model::ModelFile open_model(const std::string& path) {
  return path == kDefaultModel ? default_model() : model::ModelFile::open(path);
}

std::shared_ptr<const Scorer> make_scorer(const model::ModelFile& file) {
  if (file.info().system == engine::kCnnSystem) return std::make_shared<CnnScorer>(file);
  throw Error(
      fmt::format("the model is of the system '{}', which this Seemly lacks: upgrade Seemly", file.info().system));
}

}  // namespace seemly::systems
