#include "train/convolution.h"

#include <algorithm>
#include <cmath>

#include "train/kernels.h"

namespace seemly::train {

Convolution::Convolution(const engine::Shape& shape, Random& random) : features_(shape.features()) {
  for (const engine::FilterGroup& group : shape.groups) {
    const size_t inputs = group.width * shape.dimensions;
    groups.push_back({group, Parameter(group.filters, inputs, 1 / std::sqrt(static_cast<float>(inputs)), random),
                      Parameter(1, group.filters)});
  }
}

size_t Convolution::margin() const {
  size_t margin = 0;
  for (const Group& group : groups) margin = std::max(margin, group.shape.width / 2);
  return margin;
}

std::vector<Parameter*> Convolution::parameters() {
  std::vector<Parameter*> all;
  for (Group& group : groups) all.insert(all.end(), {&group.weights, &group.biases});
  return all;
}

void Convolution::forward(const Sequences& input, Matrix& features) {
  const size_t dimensions = input.vectors.columns;
  peaks_.reshape(input.windows.size(), features_);
  winners_.reshape(input.windows.size(), features_);
  for (Group& group : groups) group.responses.reshape(input.vectors.rows, group.shape.filters);

  in_parallel(input.windows.size(), [&](size_t begin, size_t end) {
    const size_t first_row = input.windows[begin].begin;
    const size_t rows = input.windows[end - 1].end - first_row;
    size_t feature = 0;
    for (Group& group : groups) {
      const size_t filters = group.shape.filters;
      for (size_t k = 0; k < group.shape.width; ++k) {
        multiply({input.vectors[first_row + k - group.shape.centre()], dimensions},
                 {group.weights.value[0] + k * dimensions, group.weights.value.columns, true}, rows, filters,
                 dimensions, k == 0 ? 0 : 1, group.responses[first_row], filters);
      }
      for (size_t i = begin; i < end; ++i) {
        const text::Window window = input.windows[i];
        rectified_maximum(group.responses[window.begin], window.end - window.begin, filters, group.biases.value[0],
                          peaks_[i] + feature, winners_[i] + feature);
      }
      feature += filters;
    }
  });
  features = peaks_;
}

template <typename Visit>
void Convolution::for_each_peak(const Sequences& input, const Matrix& feature_gradient, text::Window windows,
                                text::Window features, const Visit& visit) {
  for (size_t i = windows.begin; i < windows.end; ++i) {
    size_t first = 0;
    for (Group& group : groups) {
      const size_t end = std::min<size_t>(first + group.shape.filters, features.end);
      for (size_t feature = std::max<size_t>(first, features.begin); feature < end; ++feature) {
        const float gradient = feature_gradient[i][feature];
        if (peaks_[i][feature] <= 0 || gradient == 0) continue;
        const size_t row = input.windows[i].begin + static_cast<size_t>(winners_[i][feature]) - group.shape.centre();
        visit(group, feature - first, gradient, row);
      }
      first += group.shape.filters;
    }
  }
}

void Convolution::backward(const Sequences& input, const Matrix& feature_gradient, Matrix& vector_gradient) {
  const text::Window all_windows{0, static_cast<uint32_t>(input.windows.size())};
  const text::Window all_features{0, static_cast<uint32_t>(features_)};
  // Filters share no weights and windows share no words, so each half is split in the way that needs no lock.
  in_parallel(features_, [&](uint32_t begin, uint32_t end) {
    for_each_peak(input, feature_gradient, all_windows, {begin, end},
                  [&](Group& group, size_t filter, float gradient, size_t row) {
                    add_scaled(gradient, input.vectors[row], group.weights.gradient[filter],
                               group.weights.value.columns);
                    group.biases.gradient[0][filter] += gradient;
                  });
  });
  const size_t dimensions = input.vectors.columns;
  in_parallel(input.windows.size(), [&](uint32_t begin, uint32_t end) {
    const size_t first_row = input.windows[begin].begin;
    const size_t end_row = input.windows[end - 1].end;
    for_each_peak(input, feature_gradient, {begin, end}, all_features,
                  [&](Group& group, size_t filter, float gradient, size_t row) {
                    // The rows of zeros at either end are shared with another thread's windows.
                    const size_t from = std::max(row, first_row);
                    const size_t rows = std::min(row + group.shape.width, end_row) - from;
                    add_scaled(gradient, group.weights.value[filter] + (from - row) * dimensions, vector_gradient[from],
                               rows * dimensions);
                  });
  });
}

}  // namespace seemly::train
