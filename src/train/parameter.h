#ifndef SEEMLY_TRAIN_PARAMETER_H_
#define SEEMLY_TRAIN_PARAMETER_H_

#include <cstddef>

#include "base/random.h"
#include "train/matrix.h"

namespace seemly::train {

// Weights that are learnt with Adam. Layers add to `gradient`.
class Parameter {
 public:
  // Zeros.
  Parameter(size_t rows, size_t columns);
  // Uniform in +-`range`.
  Parameter(size_t rows, size_t columns, float range, Random& random);

  // Moves against the gradient and clears it.
  void update(float rate);

  // The max-norm constraint: shortens each row that is longer than `limit`.
  void limit_row_norms(float limit);

  Matrix value;
  Matrix gradient;

 private:
  Matrix momentum_;
  Matrix variance_;
  size_t steps_ = 0;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_PARAMETER_H_
