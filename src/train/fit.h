#ifndef SEEMLY_TRAIN_FIT_H_
#define SEEMLY_TRAIN_FIT_H_

#include <cstdint>
#include <map>
#include <string>

#include "base/progress.h"
#include "train/network.h"

namespace seemly::train {

struct Schedule {
  size_t epochs = 0;  // At most. 0: as many as the amount of data calls for.
  size_t batch_size = 32;
  size_t patience = 3;  // Epochs without a better development figure before stopping; 0 keeps the last epoch.
  float rate = 0.001F;  // Both rates fall in a straight line to zero.
  float vector_rate = 0.1F;
  bool balance_classes = true;
  std::map<std::string, float> head_weights = {};
};

struct FitReport {
  size_t epochs = 0;
  size_t best_epoch = 0;
  double development_auc = 0;  // The mean over the heads, by their labelled rows. NaN if it has no meaning.
};

// Trains the network, and leaves it as it was at its best on `development`. Throws Error if it diverges.
FitReport fit(Network& network, const Corpus& training, const Corpus& development, const Schedule& schedule,
              Random& random, const Progress& progress);

// A row of logits for each of the first `count` examples.
Matrix predict_logits(Network& network, const Corpus& corpus, size_t count);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_FIT_H_
