// One step of an LSTM: in floats and with its derivative for training, and for several texts at once for scoring.
//
// The input's share of the gates has no recurrence, so it is found beforehand for all words at once. What is left
// is small enough to stay in a core's first cache, so it needs neither a library nor padding.

#ifndef SEEMLY_BASELINES_LSTM_CELL_H_
#define SEEMLY_BASELINES_LSTM_CELL_H_

#include <cstddef>
#include <cstdint>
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

// In scoring, outputs are integers in units of 1 / kOutputScale, so that the engine's product can weigh them.
inline constexpr float kOutputScale = 1 << 14;

// Texts that are being scored side by side. Each array has a row for each text.
struct Abreast {
  size_t units;
  bool pooled;  // Whether the features are each unit's highest output, rather than its latest.
  float* sums;  // The gates' sums over the previous outputs.
  size_t sums_stride;
  int16_t* outputs;
  size_t outputs_stride;
  float* memories;
  float* features;
};

// Finishes a step for as many texts as there are inputs. It spoils their `sums`.
void finish_step(Abreast texts, std::span<const float* const> inputs);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_LSTM_CELL_H_
