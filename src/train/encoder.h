#ifndef SEEMLY_TRAIN_ENCODER_H_
#define SEEMLY_TRAIN_ENCODER_H_

#include <vector>

#include "text/sentences.h"
#include "train/parameter.h"

namespace seemly::train {

// A batch of windows as word vectors, a row for each word. Rows of zeros part the windows and stand at both ends.
struct Sequences {
  Matrix vectors;
  std::vector<text::Window> windows;  // Rows of `vectors`. A window may be empty.
};

// The part of a network that turns each window into a fixed number of features.
class Encoder {
 public:
  virtual ~Encoder() = default;

  virtual size_t features() const = 0;

  // The rows of zeros that it needs around each window.
  virtual size_t margin() const = 0;

  virtual std::vector<Parameter*> parameters() = 0;

  // Sets a row of `features` for each window.
  virtual void forward(const Sequences& input, Matrix& features) = 0;

  // For the last forward pass: adds to the parameters' gradients and to `vector_gradient`.
  virtual void backward(const Sequences& input, const Matrix& feature_gradient, Matrix& vector_gradient) = 0;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_ENCODER_H_
