// One step of an LSTM and its derivative, for the trainer and the scorer alike.
//
// The input's share of the gates has no recurrence, so it is found beforehand for all words at once. What is left
// is small enough to stay in a core's first cache, and a text is then quicker on its own than padded into a batch.

#ifndef SEEMLY_BASELINES_LSTM_CELL_H_
#define SEEMLY_BASELINES_LSTM_CELL_H_

#include <cstddef>
#include <span>
#include <vector>

namespace seemly::baselines {

inline constexpr size_t kGates = 4;  // Input, forget, candidate and output, each `units` wide.

// A state is the units' outputs and then their memories.
class LstmCell {
 public:
  // `weights` is [units][kGates * units].
  LstmCell(size_t units, std::span<const float> weights);

  // `input` holds the gates' sums over the word and the bias. Sets `gates`, activated, which may be `input`,
  // and `state`.
  void step(const float* input, const float* previous, float* gates, float* state) const;

  // Turns `state_gradient` into that of `previous`, and sets the gradient of `input`.
  void step_back(const float* previous, const float* gates, const float* state, float* state_gradient,
                 float* input_gradient) const;

 private:
  // Loads that straddle cache lines would halve the speed.
  struct alignas(64) Line {
    float values[16];
  };

  size_t units_;
  std::vector<Line> weights_;
  std::vector<Line> transposed_;
};

// Max-over-time pooling, a word at a time: raises `highest` to `outputs`, and notes `word` in `winners` where it did.
void keep_highest(const float* outputs, size_t word, size_t units, float* highest, float* winners);

// Where `highest` starts: below every output.
inline constexpr float kBelowOutputs = -2;

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_LSTM_CELL_H_
