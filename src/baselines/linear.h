// The two systems that are linear in a text's words. They are trained by the libraries that the paper used, and
// kept as one weight for each word and score, so that scoring needs neither library.

#ifndef SEEMLY_BASELINES_LINEAR_H_
#define SEEMLY_BASELINES_LINEAR_H_

#include <memory>

#include "classify/scorer.h"
#include "dataset/dataset.h"

namespace seemly::baselines {

struct LogisticOptions {
  double cost = 4;  // liblinear's C: the higher, the weaker the L2 penalty.
  bool class_weights = true;
};

// Logistic regression on TF-IDF. Each class of a head is learnt against the rest. Thresholds are left at 0.5.
model::ModelFile fit_logistic(const dataset::Dataset& data, const LogisticOptions& options);

// The defaults are fastText's own.
struct FastTextOptions {
  size_t dimensions = 100;
  size_t epochs = 5;
  float learning_rate = 0.1F;
};

// fastText's supervised model, one for each head. Thresholds are left at 0.5.
model::ModelFile fit_fasttext(const dataset::Dataset& data, const FastTextOptions& options, uint64_t seed);

std::shared_ptr<const Scorer> load_linear(model::ModelFile file);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_LINEAR_H_
