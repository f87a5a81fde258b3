#ifndef SEEMLY_TRAIN_CONVOLUTION_H_
#define SEEMLY_TRAIN_CONVOLUTION_H_

#include <vector>

#include "engine/shape.h"
#include "train/encoder.h"

namespace seemly::train {

// ReLU convolutions with max-over-time pooling. Only the place where a filter peaks has a gradient, so the
// backward pass is a few short sums and needs no matrix product.
class Convolution final : public Encoder {
 public:
  struct Group {
    engine::FilterGroup shape;
    Parameter weights;  // [filters][width * dimensions]
    Parameter biases;   // [1][filters]
    Matrix responses = {};
  };

  Convolution(const engine::Shape& shape, Random& random);

  size_t features() const override { return features_; }
  size_t margin() const override;
  std::vector<Parameter*> parameters() override;
  void forward(const Sequences& input, Matrix& features) override;
  void backward(const Sequences& input, const Matrix& feature_gradient, Matrix& vector_gradient) override;

  std::vector<Group> groups;

 private:
  // Calls `visit(group, filter, gradient, row)` with the first row under each filter's peak, if it is above zero.
  template <typename Visit>
  void for_each_peak(const Sequences& input, const Matrix& feature_gradient, text::Window windows,
                     text::Window features, const Visit& visit);

  size_t features_;
  Matrix peaks_;
  Matrix winners_;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_CONVOLUTION_H_
