#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "baselines/lstm.h"
#include "baselines/recurrence.h"
#include "baselines/word_scorer.h"
#include "seemly/error.h"
#include "train/cnn.h"

namespace seemly::baselines {
namespace {

// The recurrent weights as an engine::StoredLayer, each column as fine as it can be while no sum can overflow.
struct IntegerLayer {
  explicit IntegerLayer(const train::Matrix& recurrent) : biases(recurrent.columns) {
    constexpr float kLargestWeight = 32000;
    constexpr float kLargestSum = 2e9;
    for (size_t column = 0; column < recurrent.columns; ++column) {
      float largest = 1e-6F;
      float total = 0;
      for (size_t unit = 0; unit < recurrent.rows; ++unit) {
        largest = std::max(largest, std::abs(recurrent[unit][column]));
        total += std::abs(recurrent[unit][column]);
      }
      const float step = std::max(largest / kLargestWeight, total * kOutputScale / kLargestSum);
      for (size_t unit = 0; unit < recurrent.rows; ++unit)
        weights.push_back(std::lround(recurrent[unit][column] / step));
      scales.push_back(step / kOutputScale);
    }
  }

  std::vector<int16_t> weights;
  std::vector<int32_t> biases;
  std::vector<float> scales;
};

}  // namespace

model::ModelFile fit_lstm(const dataset::Dataset& training, const dataset::Dataset& development,
                          const LstmOptions& options, const Progress& progress) {
  if (options.units == 0 || options.units > kMostUnits || options.vectors.dimensions == 0 ||
      options.vectors.dimensions > kMostUnits) {
    throw UsageError(fmt::format("an LSTM's units and dimensions must each be from 1 to {}", kMostUnits));
  }
  Random random(options.seed);
  train::StartingVectors start = train::starting_vectors(training, text::Disguises::kKeep, options.vectors, random);
  auto encoder = std::make_unique<Recurrence>(start.vectors.columns, options.units, options.bidirectional, random);
  train::Regularisation regularisation = options.regularisation;
  regularisation.misspell = 0;  // Without character n-grams there is nothing to learn from it.
  train::Network network(train::Embeddings(start.lexicon, std::move(start.vectors), 0, start.frozen),
                         std::move(encoder), 0, training.outputs, regularisation, random);

  const train::Corpus training_corpus(training, start.lexicon, text::Disguises::kKeep);
  const train::Corpus development_corpus(development, start.lexicon, text::Disguises::kKeep);
  const train::FitReport report = fit(network, training_corpus, development_corpus, options.schedule, random, progress);
  model::Info info{"", training.outputs, {}, describe_training(training, development, report, options.seed)};
  if (!options.vectors.file.empty()) {
    info.training["vectors"] =
        fmt::format("{} words from {}", start.pretrained, options.vectors.file.filename().string());
  }
  return package_lstm(network, std::move(info));
}

model::ModelFile package_lstm(const train::Network& network, model::Info info) {
  const auto& directions = dynamic_cast<const Recurrence&>(*network.encoder).directions;
  info.system = directions.size() == 2 ? "bilstm" : "lstm";
  info.settings = {{"dimensions", std::to_string(network.embeddings.dimensions())},
                   {"units", std::to_string(directions[0].recurrent.value.rows)}};
  const auto tensor = [](const train::Matrix& matrix) { return model::Tensor::of(matrix.values, matrix.columns); };
  model::Tensors tensors = {{kWordsTensor, model::Tensor::of(network.embeddings.lexicon().words())},
                            {"vectors", tensor(network.embeddings.own)},
                            {"output.weights", tensor(network.output.weights.value)},
                            {"output.biases", tensor(network.output.biases.value)}};
  std::deque<IntegerLayer> layers;  // The tensors are views of these.
  for (const Recurrence::Direction& direction : directions) {
    const std::string name = direction.step > 0 ? "forward" : "backward";
    tensors[name + ".input"] = tensor(direction.input.value);
    const IntegerLayer& layer = layers.emplace_back(direction.recurrent.value);
    tensors[name + ".recurrent.weight"] = model::Tensor::of(layer.weights, direction.recurrent.value.rows);
    tensors[name + ".recurrent.bias"] = model::Tensor::of(layer.biases);
    tensors[name + ".recurrent.scale"] = model::Tensor::of(layer.scales);
    tensors[name + ".biases"] = tensor(direction.biases.value);
  }
  return {info, tensors};
}

}  // namespace seemly::baselines
