#ifndef SEEMLY_TRAIN_WORD_HEAD_H_
#define SEEMLY_TRAIN_WORD_HEAD_H_

#include "train/encoder.h"

namespace seemly::train {

// One filter that is not pooled: a logit for each word, from itself and its neighbours.
struct WordHead {
  explicit WordHead(size_t dimensions);

  float logit(const Matrix& vectors, size_t row) const;

  // Learns that the word is offensive with probability `label`, and returns the weighted loss. With
  // `neighbours_too` unset, their weights are left alone. `vector_gradient` may be null.
  float learn(const Matrix& vectors, size_t row, float label, float weight, bool neighbours_too,
              Matrix* vector_gradient);

  Parameter weights;  // [1][kWordScoreWidth * dimensions]
  Parameter bias;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_WORD_HEAD_H_
