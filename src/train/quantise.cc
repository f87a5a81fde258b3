#include "train/quantise.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/embedding.h"
#include "engine/packed_layer.h"
#include "train/convolution.h"

namespace seemly::train {
namespace {

constexpr float kLargestByte = 127;
constexpr float kLargestShort = 32767;
constexpr float kLargestVectorValue = 2047;  // Leaves the filters' weights enough of the 32 bits of a sum.
constexpr float kLargestSum = 0x1p31F * 0.95F;
constexpr float kShiftFactor = 1 << engine::kProductShift;
constexpr size_t kMostSampled = 30000;
constexpr float kTiny = 1e-20F;

float largest_magnitude(const float* values, size_t size) {
  float largest = kTiny;
  for (size_t i = 0; i < size; ++i) largest = std::max(largest, std::abs(values[i]));
  return largest;
}

struct IntegerLayer {
  std::vector<int16_t> weights;
  std::vector<int32_t> biases;
  std::vector<float> scales;
  std::vector<float> largest_outputs;  // After the shift.

  // `units` is the real value of one step of each input, and `limits` the most steps that it can have. The finest
  // scale is used that is at least `least_scale` and lets neither a weight nor a sum overflow.
  void add_output(const float* real_weights, float bias, std::span<const float> units, std::span<const float> limits,
                  float least_scale = kTiny) {
    float largest_sum = std::abs(bias);
    float scale = least_scale;
    for (size_t i = 0; i < units.size(); ++i) {
      largest_sum += std::abs(real_weights[i]) * units[i] * limits[i];
      scale = std::max(scale, std::abs(real_weights[i]) * units[i] / kLargestShort);
    }
    scale = std::max(scale, largest_sum / kLargestSum);
    for (size_t i = 0; i < units.size(); ++i) weights.push_back(std::lround(real_weights[i] * units[i] / scale));
    biases.push_back(std::lround(bias / scale));
    scales.push_back(scale);
    largest_outputs.push_back(largest_sum / scale / kShiftFactor + 1);
  }

  // The shift rounds down; this makes it round to the nearest.
  void round_when_shifted() {
    for (int32_t& bias : biases) bias += 1 << (engine::kProductShift - 1);
  }

  void add_to(model::Tensors& tensors, const std::string& name) const {
    tensors[name + ".weight"] = model::Tensor::of(weights, weights.size() / biases.size());
    tensors[name + ".bias"] = model::Tensor::of(biases);
    tensors[name + ".scale"] = model::Tensor::of(scales);
  }
};

std::vector<float> shifted_units(std::span<const float> scales) {
  std::vector<float> units(scales.begin(), scales.end());
  for (float& unit : units) unit *= kShiftFactor;
  return units;
}

// Bytes, with a scale for each run of `run` values.
std::pair<std::vector<int8_t>, std::vector<float>> as_bytes(const Matrix& matrix, size_t run, size_t runs, float unit) {
  std::pair<std::vector<int8_t>, std::vector<float>> result;
  for (size_t i = 0; i < runs; ++i) {
    const float* values = matrix[0] + i * run;
    const float step = largest_magnitude(values, run) / kLargestByte;
    for (size_t j = 0; j < run; ++j) result.first.push_back(static_cast<int8_t>(std::lround(values[j] / step)));
    result.second.push_back(step / unit);
  }
  return result;
}

// The highest value of each feature on the sample.
std::vector<float> feature_peaks(Network& network, const Corpus& sample) {
  constexpr size_t kBatch = 128;
  std::vector<float> peaks(network.encoder->features());
  const size_t stride = sample.size() / kMostSampled + 1;
  std::vector<size_t> batch;
  for (size_t next = 0; next < sample.size();) {
    for (batch.clear(); batch.size() < kBatch && next < sample.size(); next += stride) batch.push_back(next);
    network.forward(sample, batch, nullptr);
    for (size_t row = 0; row < network.features().rows; ++row) {
      for (size_t i = 0; i < peaks.size(); ++i) peaks[i] = std::max(peaks[i], network.features()[row][i]);
    }
  }
  return peaks;
}

// Widens each filter's range to hold what any one word adds at any of its places, since those parts saturate too.
void cover_single_words(const Convolution::Group& group, const Matrix& vectors, float* ranges) {
  constexpr size_t kBatch = 1024;
  const size_t width = group.shape.width;
  Matrix parts(kBatch, group.shape.filters * width);
  for (size_t first = 0; first < vectors.rows; first += kBatch) {
    const size_t rows = std::min(kBatch, vectors.rows - first);
    multiply({vectors[first], vectors.columns}, {group.weights.value[0], vectors.columns, true}, rows, parts.columns,
             vectors.columns, 0, parts[0], parts.columns);
    for (size_t row = 0; row < rows; ++row) {
      for (size_t filter = 0; filter < group.shape.filters; ++filter) {
        float* own = parts[row] + filter * width;
        own[group.shape.centre()] += group.biases.value[0][filter];
        ranges[filter] = std::max(ranges[filter], largest_magnitude(own, width));
      }
    }
  }
}

// Returns the layer and each feature's unit.
std::pair<IntegerLayer, std::vector<float>> quantise_filters(const Convolution& convolution, const Matrix& vectors,
                                                             std::vector<float> ranges, float vector_unit) {
  const std::vector<float> units(vectors.columns, vector_unit);
  const std::vector<float> limits(vectors.columns, kLargestVectorValue);
  IntegerLayer layer;
  std::vector<float> feature_scales;
  float* range = ranges.data();
  for (const Convolution::Group& group : convolution.groups) {
    cover_single_words(group, vectors, range);
    const auto add = [&](IntegerLayer& to, size_t filter, size_t k, float scale) {
      const float bias = k == group.shape.centre() ? group.biases.value[0][filter] : 0;
      to.add_output(group.weights.value[filter] + k * vectors.columns, bias, units, limits, scale);
    };
    // A filter's places are added together, so they must share the coarsest of their scales.
    const size_t first = feature_scales.size();
    for (size_t filter = 0; filter < group.shape.filters; ++filter) {
      IntegerLayer trial;
      for (size_t k = 0; k < group.shape.width; ++k) add(trial, filter, k, *range / kLargestByte / kShiftFactor);
      feature_scales.push_back(*std::max_element(trial.scales.begin(), trial.scales.end()));
      ++range;
    }
    for (size_t k = 0; k < group.shape.width; ++k) {
      for (size_t filter = 0; filter < group.shape.filters; ++filter)
        add(layer, filter, k, feature_scales[first + filter]);
    }
  }
  layer.round_when_shifted();
  return {layer, shifted_units(feature_scales)};
}

IntegerLayer quantise_dense(const Dense& dense, std::span<const float> units, std::span<const float> limits) {
  IntegerLayer layer;
  for (size_t row = 0; row < dense.weights.value.rows; ++row) {
    layer.add_output(dense.weights.value[row], dense.biases.value[0][row], units, limits);
  }
  return layer;
}

// Sets the real weights of one output, and returns its real bias.
float restore_output(const engine::StoredLayer& layer, size_t output, std::span<const float> units, bool shifted,
                     float* weights) {
  const float scale = layer.scales[output];
  for (size_t i = 0; i < units.size(); ++i) weights[i] = layer.weights[output * units.size() + i] * scale / units[i];
  return (static_cast<float>(layer.biases[output]) - (shifted ? kShiftFactor / 2 : 0)) * scale;
}

void restore_embeddings(const model::ModelFile& file, float unit, Embeddings& embeddings) {
  const size_t size = embeddings.dimensions();
  const auto ngrams = file.values<int8_t>("ngrams.weight", embeddings.ngrams.values.size());
  const float ngram_step = file.values<float>("ngrams.scale", 1)[0] * unit;
  std::transform(ngrams.begin(), ngrams.end(), embeddings.ngrams[0], [&](int8_t value) { return value * ngram_step; });

  const auto scales = file.values<float>("embedding.scale");
  const auto own = file.values<int8_t>("embedding.weight", scales.size() * size);
  const size_t stored_words = scales.size() - engine::kUnknownKinds;
  const size_t words = embeddings.lexicon().size();
  Matrix shares(embeddings.own.rows, size);
  embeddings.add_ngram_shares(1, shares);
  for (size_t row = 0; row < embeddings.own.rows; ++row) {
    const size_t stored = row < words ? std::min(row, stored_words) : stored_words + row - words;
    for (size_t i = 0; i < size; ++i) {
      embeddings.own[row][i] =
          own[stored * size + i] * scales[stored] * unit - (row < stored_words ? shares[row][i] : 0);
    }
  }
}

}  // namespace

model::ModelFile quantise(Network& network, const Corpus& sample, const model::Info& info,
                          std::span<const float> calibration) {
  const Embeddings& embeddings = network.embeddings;
  const size_t dimensions = embeddings.dimensions();
  Matrix vectors = embeddings.own;
  embeddings.add_ngram_shares(1, vectors);
  // No sum of an own vector and a mean of n-grams can pass the limit.
  const std::vector<float> unit = {(largest_magnitude(vectors[0], vectors.values.size()) +
                                    largest_magnitude(embeddings.ngrams[0], embeddings.ngrams.values.size())) /
                                   kLargestVectorValue};
  const auto [own, own_scales] = as_bytes(vectors, dimensions, vectors.rows, unit[0]);
  const auto [ngrams, ngram_scale] = as_bytes(embeddings.ngrams, embeddings.ngrams.values.size(), 1, unit[0]);

  const auto [filters, feature_units] = quantise_filters(dynamic_cast<const Convolution&>(*network.encoder), vectors,
                                                         feature_peaks(network, sample), unit[0]);
  IntegerLayer hidden =
      quantise_dense(*network.hidden, feature_units, std::vector<float>(feature_units.size(), kLargestByte));
  hidden.round_when_shifted();
  const IntegerLayer output = quantise_dense(network.output, shifted_units(hidden.scales), hidden.largest_outputs);
  IntegerLayer word_filter;
  for (size_t k = 0; k < engine::kWordScoreWidth; ++k) {
    word_filter.add_output(network.word_head.weights.value[0] + k * dimensions,
                           k == 1 ? network.word_head.bias.value[0][0] : 0, std::vector<float>(dimensions, unit[0]),
                           std::vector<float>(dimensions, kLargestVectorValue));
  }

  const std::vector<int32_t> sensitive = embeddings.lexicon().sensitive_ids();
  model::Tensors tensors{{"words", model::Tensor::of(embeddings.lexicon().words())},
                         {"words.sensitive", model::Tensor::of(sensitive)},
                         {"embedding.weight", model::Tensor::of(own, dimensions)},
                         {"embedding.scale", model::Tensor::of(own_scales)},
                         {"embedding.unit", model::Tensor::of(unit)},
                         {"ngrams.weight", model::Tensor::of(ngrams, dimensions)},
                         {"ngrams.scale", model::Tensor::of(ngram_scale)},
                         {"calibration", model::Tensor::of(calibration, engine::Calibration::kKnots)}};
  filters.add_to(tensors, "filters");
  hidden.add_to(tensors, "hidden");
  output.add_to(tensors, "output");
  word_filter.add_to(tensors, "word_filter");
  return {info, tensors};
}

void restore(const model::ModelFile& file, Network& network) {
  const engine::Shape shape = engine::Shape::of(file.info());
  const std::vector<float> vector_units(shape.dimensions, file.values<float>("embedding.unit", 1)[0]);
  restore_embeddings(file, vector_units[0], network.embeddings);

  const engine::StoredLayer filters(file, "filters", shape.columns(), shape.dimensions);
  std::vector<float> feature_scales;
  size_t column = 0;
  for (Convolution::Group& group : dynamic_cast<Convolution&>(*network.encoder).groups) {
    feature_scales.insert(feature_scales.end(), &filters.scales[column], &filters.scales[column] + group.shape.filters);
    for (size_t k = 0; k < group.shape.width; ++k) {
      for (size_t filter = 0; filter < group.shape.filters; ++filter) {
        const float bias =
            restore_output(filters, column++, vector_units, true, group.weights.value[filter] + k * shape.dimensions);
        if (k == group.shape.centre()) group.biases.value[0][filter] = bias;
      }
    }
  }

  const auto restore_dense = [](const engine::StoredLayer& layer, std::span<const float> input_scales, bool shifted,
                                Dense& dense) {
    const std::vector<float> units = shifted_units(input_scales);
    for (size_t row = 0; row < layer.biases.size(); ++row) {
      dense.biases.value[0][row] = restore_output(layer, row, units, shifted, dense.weights.value[row]);
    }
  };
  const engine::StoredLayer hidden(file, "hidden", shape.hidden, shape.features());
  restore_dense(hidden, feature_scales, true, *network.hidden);
  restore_dense({file, "output", file.info().outputs.scores.size(), shape.hidden}, hidden.scales, false,
                network.output);

  const engine::StoredLayer word_filter(file, "word_filter", engine::kWordScoreWidth, shape.dimensions);
  network.word_head.bias.value[0][0] = 0;
  for (size_t k = 0; k < engine::kWordScoreWidth; ++k) {
    network.word_head.bias.value[0][0] +=
        restore_output(word_filter, k, vector_units, false, network.word_head.weights.value[0] + k * shape.dimensions);
  }
}

}  // namespace seemly::train
