#ifndef SEEMLY_BASELINES_LSTM_H_
#define SEEMLY_BASELINES_LSTM_H_

#include <memory>

#include "classify/scorer.h"
#include "train/fit.h"
#include "train/starting_vectors.h"

namespace seemly::baselines {

inline constexpr size_t kMostUnits = 1024;
inline constexpr size_t kDefaultUnits = 32;

struct LstmOptions {
  bool bidirectional = false;
  size_t units = kDefaultUnits;  // In each direction.
  train::VectorOptions vectors = {};
  train::Regularisation regularisation = {};
  train::Schedule schedule = {};
  uint64_t seed = 1;
};

// Word vectors, one recurrent layer and the heads. The epoch is chosen on `development`; thresholds are left at 0.5.
model::ModelFile fit_lstm(const dataset::Dataset& training, const dataset::Dataset& development,
                          const LstmOptions& options, const Progress& progress = {});

// The file for a network whose encoder is a Recurrence and which has no hidden layer. `info` gains the shape.
model::ModelFile package_lstm(const train::Network& network, model::Info info);

std::shared_ptr<const Scorer> load_lstm(model::ModelFile file);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_LSTM_H_
