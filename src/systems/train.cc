#include "systems/train.h"

#include <fmt/core.h>

#include "seemly/error.h"

namespace seemly::systems {

model::ModelFile train(const dataset::Dataset& training, const dataset::Dataset& development,
                       const TrainOptions& options, const Progress& progress, const dataset::Dataset* reference) {
  if (options.system == engine::kCnnSystem)
    return train::train_cnn(training, development, options.cnn, progress, reference);
  throw UsageError(fmt::format("there is no system '{}'", options.system));
}

}  // namespace seemly::systems
