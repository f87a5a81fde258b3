#ifndef SEEMLY_BASELINES_RECURRENCE_H_
#define SEEMLY_BASELINES_RECURRENCE_H_

#include <vector>

#include "base/random.h"
#include "baselines/lstm_cell.h"
#include "train/encoder.h"

namespace seemly::baselines {

// An LSTM layer in training. With one direction its features are the last word's outputs (Tang et al. 2015).
// With two they are each unit's highest output (Zhou et al. 2016). An empty window gives zeros.
class Recurrence final : public train::Encoder {
 public:
  struct Direction {
    int step;                    // 1 from first word to last, -1 from last to first.
    train::Parameter input;      // [dimensions][kGates * units]
    train::Parameter recurrent;  // [units][kGates * units]
    train::Parameter biases;     // [1][kGates * units]

    // A row for each row of the input. The rows between windows are zeros, which is how each window starts.
    train::Matrix gates = {};
    train::Matrix states = {};
    train::Matrix gate_gradient = {};
  };

  Recurrence(size_t dimensions, size_t units, bool bidirectional, Random& random);

  size_t features() const override { return directions.size() * units_; }
  size_t margin() const override { return 1; }
  std::vector<train::Parameter*> parameters() override;
  void forward(const train::Sequences& input, train::Matrix& features) override;
  void backward(const train::Sequences& input, const train::Matrix& feature_gradient,
                train::Matrix& vector_gradient) override;

  std::vector<Direction> directions;

 private:
  void run(size_t side, text::Window window, float* features, float* winners);
  void run_back(size_t side, text::Window window, const float* feature_gradient, const float* winners);

  size_t units_;
  std::vector<LstmCell> cells_;  // By direction, with the weights of the last forward pass.
  train::Matrix winners_;        // For each window and feature: the word that gave it, counted from the first.
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_RECURRENCE_H_
