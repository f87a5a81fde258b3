#ifndef SEEMLY_TRAIN_LOSS_H_
#define SEEMLY_TRAIN_LOSS_H_

#include <map>
#include <string>
#include <vector>

#include "dataset/dataset.h"

namespace seemly::train {

// Cross-entropy of a logit against so much weight on yes and so much on no. Sets its derivative.
float logistic_loss(float logit, float yes, float no, float& gradient);

// Cross-entropy over every head that an example has a label for. Labels may be fractions.
class Loss {
 public:
  // With `balance`, each class of a head weighs as much in all as any other. `head_weights` is by name.
  Loss(const dataset::Dataset& data, bool balance, const std::map<std::string, float>& head_weights = {});

  // Sets the derivative for each score's logit.
  float operator()(const dataset::Example& example, const float* logits, float* gradient) const;

 private:
  std::vector<model::Head> heads_;
  std::vector<float> weights_;     // For each score.
  std::vector<float> no_weights_;  // For each yes/no score.
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_LOSS_H_
