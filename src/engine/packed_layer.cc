#include "engine/packed_layer.h"

namespace seemly::engine {

StoredLayer::StoredLayer(const model::ModelFile& file, const std::string& name, size_t outputs, size_t inputs)
    : weights(file.values<int16_t>(name + ".weight", outputs * inputs)),
      biases(file.values<int32_t>(name + ".bias", outputs)),
      scales(file.values<float>(name + ".scale", outputs)) {}

Places& Places::add_run(size_t size, size_t multiple) {
  for (size_t i = 0; i < size; ++i) of.push_back(padded_size + i);
  padded_size += round_up(size, multiple);
  return *this;
}

PackedLayer::PackedLayer(const model::ModelFile& file, const std::string& name, const Places& outputs,
                         const Places& inputs) {
  const StoredLayer stored(file, name, outputs.of.size(), inputs.of.size());
  const size_t pairs_in_block = inputs.padded_size / 2;
  pairs_.resize(outputs.padded_size / kColumnBlock * pairs_in_block);
  biases_.resize(outputs.padded_size);
  scales_.resize(outputs.padded_size);
  const int16_t* weight = stored.weights.data();
  for (size_t output = 0; output < outputs.of.size(); ++output) {
    const size_t column = outputs.of[output];
    biases_[column] = stored.biases[output];
    scales_[column] = stored.scales[output];
    PairOfInputs* block = &pairs_[column / kColumnBlock * pairs_in_block];
    for (const size_t input : inputs.of) block[input / 2].weights[column % kColumnBlock][input % 2] = *weight++;
  }
  packed_ = {reinterpret_cast<const int16_t*>(pairs_.data()), biases_.data(), inputs.padded_size, outputs.padded_size};
}

}  // namespace seemly::engine
