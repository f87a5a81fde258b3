#include "train/word_head.h"

#include "engine/shape.h"
#include "train/kernels.h"
#include "train/loss.h"

namespace seemly::train {

WordHead::WordHead(size_t dimensions) : weights(1, engine::kWordScoreWidth * dimensions), bias(1, 1) {
  bias.value[0][0] = -2;  // Few words offend.
}

float WordHead::logit(const Matrix& vectors, size_t row) const {
  return bias.value[0][0] + dot(weights.value[0], vectors[row - 1], weights.value.columns);
}

float WordHead::learn(const Matrix& vectors, size_t row, float label, float weight, bool neighbours_too,
                      Matrix* vector_gradient) {
  float gradient = 0;
  const float loss = logistic_loss(logit(vectors, row), weight * label, weight * (1 - label), gradient);
  bias.gradient[0][0] += gradient;
  if (neighbours_too) {
    add_scaled(gradient, vectors[row - 1], weights.gradient[0], weights.value.columns);
  } else {
    add_scaled(gradient, vectors[row], weights.gradient[0] + vectors.columns, vectors.columns);
  }
  if (vector_gradient != nullptr)
    add_scaled(gradient, weights.value[0], (*vector_gradient)[row - 1], weights.value.columns);
  return loss;
}

}  // namespace seemly::train
