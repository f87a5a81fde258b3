#include "train/dense.h"

#include <algorithm>
#include <cmath>

#include "train/kernels.h"

namespace seemly::train {

Dense::Dense(size_t inputs, size_t outputs, Random& random)
    : weights(outputs, inputs, 1 / std::sqrt(static_cast<float>(inputs)), random), biases(1, outputs) {}

void Dense::forward(const Matrix& input, Matrix& output) const {
  output.reshape(input.rows, weights.value.rows);
  for (size_t row = 0; row < output.rows; ++row) std::copy_n(biases.value[0], output.columns, output[row]);
  multiply(plain(input), transposed(weights.value), output.rows, output.columns, input.columns, 1, output[0],
           output.columns);
}

void Dense::backward(const Matrix& input, const Matrix& output_gradient, Matrix& input_gradient) {
  const size_t outputs = output_gradient.columns;
  for (size_t row = 0; row < input.rows; ++row) add_scaled(1, output_gradient[row], biases.gradient[0], outputs);
  multiply(transposed(output_gradient), plain(input), outputs, input.columns, input.rows, 1, weights.gradient[0],
           input.columns);
  input_gradient.reshape(input.rows, input.columns);
  multiply(plain(output_gradient), plain(weights.value), input.rows, input.columns, outputs, 0, input_gradient[0],
           input.columns);
}

DropoutMasks::DropoutMasks(float rate, size_t size, Random& random) : strip_(kStarts + size), ones_(size, 1) {
  const size_t dropped = std::lround(rate * static_cast<float>(strip_.size()));
  std::fill(strip_.begin() + dropped, strip_.end(), 1 / (1 - rate));
  random.shuffle(strip_);
}

}  // namespace seemly::train
