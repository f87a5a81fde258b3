#ifndef SEEMLY_TRAIN_DENSE_H_
#define SEEMLY_TRAIN_DENSE_H_

#include "train/parameter.h"

namespace seemly::train {

// A fully connected layer over a batch of rows, with no activation.
struct Dense {
  Dense(size_t inputs, size_t outputs, Random& random);

  void forward(const Matrix& input, Matrix& output) const;

  // Adds to the parameters' gradients and sets the input's.
  void backward(const Matrix& input, const Matrix& output_gradient, Matrix& input_gradient);

  Parameter weights;  // [outputs][inputs]
  Parameter biases;   // [1][outputs]
};

// Masks for inverted dropout: zeros at the given rate, and elsewhere what keeps the mean at 1.
// They are cut from one long random strip, which is far quicker than drawing a number for each element.
class DropoutMasks {
 public:
  DropoutMasks(float rate, size_t size, Random& random);

  // Without `random`, all ones.
  const float* draw(Random* random) const { return random != nullptr ? &strip_[random->below(kStarts)] : ones_.data(); }

 private:
  static constexpr size_t kStarts = 8192;

  std::vector<float> strip_;
  std::vector<float> ones_;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_DENSE_H_
