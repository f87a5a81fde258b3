#include "baselines/recurrence.h"

#include <algorithm>
#include <cmath>

#include "train/kernels.h"

namespace seemly::baselines {

using train::Matrix;
using train::Parameter;

Recurrence::Recurrence(size_t dimensions, size_t units, bool bidirectional, Random& random) : units_(units) {
  const float range = 1 / std::sqrt(static_cast<float>(units));
  for (const int step : bidirectional ? std::vector{1, -1} : std::vector{1}) {
    directions.push_back({step, Parameter(dimensions, kGates * units, range, random),
                          Parameter(units, kGates * units, range, random), Parameter(1, kGates * units)});
    std::fill_n(directions.back().biases.value[0] + units, units, 1);  // The forget gates start open.
  }
}

std::vector<Parameter*> Recurrence::parameters() {
  std::vector<Parameter*> all;
  for (Direction& direction : directions)
    all.insert(all.end(), {&direction.input, &direction.recurrent, &direction.biases});
  return all;
}

void Recurrence::run(size_t side, text::Window window, float* features, float* winners) {
  Direction& direction = directions[side];
  const size_t length = window.end - window.begin;
  if (length == 0) return;
  std::fill_n(features, units_, kBelowOutputs);
  for (size_t taken = 0; taken < length; ++taken) {
    const size_t row = direction.step > 0 ? window.begin + taken : window.end - 1 - taken;
    train::add_scaled(1, direction.biases.value[0], direction.gates[row], kGates * units_);
    cells_[side].step(direction.gates[row], direction.states[row - direction.step], direction.gates[row],
                      direction.states[row]);
    if (directions.size() == 2) keep_highest(direction.states[row], row - window.begin, units_, features, winners);
  }
  if (directions.size() == 2) return;
  std::copy_n(direction.states[window.end - 1], units_, features);
  std::fill_n(winners, units_, length - 1);
}

void Recurrence::forward(const train::Sequences& input, Matrix& features) {
  const size_t width = kGates * units_;
  features.zero(input.windows.size(), this->features());
  winners_.zero(features.rows, features.columns);
  cells_.clear();
  for (Direction& direction : directions) {
    cells_.emplace_back(units_, direction.recurrent.value.values);
    direction.gates.reshape(input.vectors.rows, width);
    direction.states.zero(input.vectors.rows, 2 * units_);
  }
  train::in_parallel(input.windows.size(), [&](size_t begin, size_t end) {
    const size_t first_row = input.windows[begin].begin;
    for (size_t side = 0; side < directions.size(); ++side) {
      train::multiply({input.vectors[first_row], input.vectors.columns}, plain(directions[side].input.value),
                      input.windows[end - 1].end - first_row, width, input.vectors.columns, 0,
                      directions[side].gates[first_row], width);
      for (size_t i = begin; i < end; ++i)
        run(side, input.windows[i], features[i] + side * units_, winners_[i] + side * units_);
    }
  });
}

void Recurrence::run_back(size_t side, text::Window window, const float* feature_gradient, const float* winners) {
  Direction& direction = directions[side];
  const size_t length = window.end - window.begin;
  if (length == 0) return;
  // Until a row gets its gates' gradient, it holds that of the outputs which were chosen as features.
  for (size_t unit = 0; unit < units_; ++unit) {
    direction.gate_gradient[window.begin + static_cast<size_t>(winners[unit])][unit] = feature_gradient[unit];
  }
  std::vector<float> state_gradient(2 * units_);
  for (size_t left = length; left-- > 0;) {
    const size_t row = direction.step > 0 ? window.begin + left : window.end - 1 - left;
    train::add_scaled(1, direction.gate_gradient[row], state_gradient.data(), units_);
    cells_[side].step_back(direction.states[row - direction.step], direction.gates[row], direction.states[row],
                           state_gradient.data(), direction.gate_gradient[row]);
  }
}

void Recurrence::backward(const train::Sequences& input, const Matrix& feature_gradient, Matrix& vector_gradient) {
  const size_t width = kGates * units_;
  const size_t dimensions = input.vectors.columns;
  const size_t rows = input.vectors.rows;
  for (Direction& direction : directions) direction.gate_gradient.zero(rows, width);
  train::in_parallel(input.windows.size(), [&](size_t begin, size_t end) {
    const size_t first_row = input.windows[begin].begin;
    for (size_t side = 0; side < directions.size(); ++side) {
      for (size_t i = begin; i < end; ++i) {
        run_back(side, input.windows[i], feature_gradient[i] + side * units_, winners_[i] + side * units_);
      }
      train::multiply({directions[side].gate_gradient[first_row], width}, transposed(directions[side].input.value),
                      input.windows[end - 1].end - first_row, dimensions, width, 1, vector_gradient[first_row],
                      dimensions);
    }
  });
  // Each direction has two jobs, which touch different weights.
  train::in_parallel(2 * directions.size(), [&](size_t job, size_t /*end*/) {
    Direction& direction = directions[job / 2];
    if (job % 2 == 0) {
      return train::multiply(transposed(input.vectors), plain(direction.gate_gradient), dimensions, width, rows, 1,
                             direction.input.gradient[0], width);
    }
    train::multiply({direction.states[1 - direction.step], 2 * units_, true}, {direction.gate_gradient[1], width},
                    units_, width, rows - 2, 1, direction.recurrent.gradient[0], width);
    for (size_t row = 0; row < rows; ++row)
      train::add_scaled(1, direction.gate_gradient[row], direction.biases.gradient[0], width);
  });
}

}  // namespace seemly::baselines
