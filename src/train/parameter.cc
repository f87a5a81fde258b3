#include "train/parameter.h"

#include <cmath>

#include "train/kernels.h"

namespace seemly::train {

Parameter::Parameter(size_t rows, size_t columns)
    : value(rows, columns), gradient(rows, columns), momentum_(rows, columns), variance_(rows, columns) {}

Parameter::Parameter(size_t rows, size_t columns, float range, Random& random) : Parameter(rows, columns) {
  for (float& weight : value.values) weight = random.uniform(-range, range);
}

void Parameter::update(float rate) {
  AdamStep step{rate, 0.9F, 0.999F, 1e-8F};
  ++steps_;
  step.rate *= std::sqrt(1 - std::pow(step.variance_decay, steps_)) / (1 - std::pow(step.momentum_decay, steps_));
  adam_update(step, value[0], gradient[0], momentum_[0], variance_[0], value.values.size());
}

void Parameter::limit_row_norms(float limit) {
  for (size_t row = 0; row < value.rows; ++row) {
    const float norm = std::sqrt(dot(value[row], value[row], value.columns));
    if (norm > limit) add_scaled(limit / norm - 1, value[row], value[row], value.columns);
  }
}

}  // namespace seemly::train
