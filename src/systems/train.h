#ifndef SEEMLY_SYSTEMS_TRAIN_H_
#define SEEMLY_SYSTEMS_TRAIN_H_

#include <string>

#include "baselines/linear.h"
#include "baselines/lstm.h"
#include "train/cnn.h"

namespace seemly::systems {

struct TrainOptions {
  std::string system = "cnn";
  train::CnnOptions cnn = {};  // The other systems take from it what they share, such as the seed.
  size_t units = baselines::kDefaultUnits;
  double cost = baselines::LogisticOptions().cost;
  baselines::FastTextOptions fasttext = {};
  std::vector<std::filesystem::path> lists = {};
};

// Trains any system by its name. The datasets have the same outputs; see train_cnn for their roles.
model::ModelFile train(const dataset::Dataset& training, const dataset::Dataset& development,
                       const TrainOptions& options, const Progress& progress = {},
                       const dataset::Dataset* reference = nullptr);

}  // namespace seemly::systems

#endif  // SEEMLY_SYSTEMS_TRAIN_H_
