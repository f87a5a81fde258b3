#ifndef SEEMLY_ENGINE_PACKED_LAYER_H_
#define SEEMLY_ENGINE_PACKED_LAYER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/kernels.h"
#include "model/model_file.h"

namespace seemly::engine {

// A layer as a model file holds it, in the tensors NAME.weight, NAME.bias and NAME.scale.
struct StoredLayer {
  std::span<const int16_t> weights;  // [outputs][inputs]
  std::span<const int32_t> biases;
  std::span<const float> scales;  // The real value of one unit of each output's sum.

  StoredLayer(const model::ModelFile& file, const std::string& name, size_t outputs, size_t inputs);
};

// Where each input or output of a layer lies once runs of them are padded for the kernels.
struct Places {
  std::vector<size_t> of;
  size_t padded_size = 0;

  Places& add_run(size_t size, size_t multiple);
};

// A stored layer rearranged for the kernels. The padding has zero weights.
class PackedLayer {
 public:
  PackedLayer(const model::ModelFile& file, const std::string& name, const Places& outputs, const Places& inputs);
  PackedLayer(const PackedLayer&) = delete;
  PackedLayer& operator=(const PackedLayer&) = delete;

  const PackedWeights& weights() const { return packed_; }
  const float* scales() const { return scales_.data(); }
  size_t inputs() const { return packed_.inputs; }
  size_t columns() const { return packed_.columns; }

 private:
  struct alignas(64) PairOfInputs {
    int16_t weights[kColumnBlock][2];
  };

  std::vector<PairOfInputs> pairs_;
  std::vector<int32_t> biases_;
  std::vector<float> scales_;
  PackedWeights packed_;
};

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_PACKED_LAYER_H_
