// The engine's arithmetic, written once on Highway and chosen for the CPU at run time.
// Every kernel gives the same bits on every instruction set: sums are of integers, and float work is done lane
// by lane with separate multiplications and additions.
#ifndef SEEMLY_ENGINE_KERNELS_H_
#define SEEMLY_ENGINE_KERNELS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace seemly::engine {

inline constexpr size_t kRowsAtOnce = 4;    // A product is quickest for a multiple of this many rows.
inline constexpr size_t kColumnBlock = 32;  // Its columns come in multiples of this.
inline constexpr size_t kFilterBlock = 64;  // Pooling takes filters in multiples of this.
inline constexpr size_t kWidestFilter = 9;
inline constexpr int kProductShift = 16;  // Bits dropped when a product becomes a narrow integer.

constexpr size_t round_up(size_t size, size_t multiple) { return (size + multiple - 1) / multiple * multiple; }

// A weight matrix as [column block][pair of inputs][column][2], with a bias for each column.
struct PackedWeights {
  const int16_t* weights;
  const int32_t* biases;
  size_t inputs;  // Even.
  size_t columns;
};

// Each multiplies `rows` rows of `layer.inputs` values by the layer, and they differ in what they do with a sum.
// Shifted and saturated, each row to its own place. Memory is idle meanwhile, so it also prefetches the
// `wanted` rows, which are of the same size:
void multiply_to_bytes(const PackedWeights& layer, const int16_t* input, size_t rows, int8_t* const* output,
                       std::span<const int8_t* const> wanted = {});
// Shifted, with negative sums as zero:
void multiply_and_rectify(const PackedWeights& layer, const int16_t* input, size_t rows, int16_t* output);
// Times its column's scale:
void multiply_to_floats(const PackedWeights& layer, const float* scales, const int16_t* input, size_t rows,
                        float* output);

// Where filters of one width lie in a folded row: the k-th place of filter f is at offset + k * filters + f.
struct FilterPlace {
  size_t offset;
  size_t width;
  size_t filters;
};

struct RowRun {
  uint32_t first;
  uint32_t positions;
};

// Convolution, ReLU and max-over-time pooling. For each position p of a run and each filter, adds the filter's k-th
// place in rows[first + p + k] for every k, saturating, and keeps the largest sum. Each run's features are written
// `stride` after the last one's.
void convolve_and_pool(const int8_t* const* rows, std::span<const RowRun> runs, const FilterPlace& place,
                       int16_t* features, size_t stride);

// vector[i] = round(own[i] * own_scale + shared_scale * sum of table[row * size + i] over `rows`).
void blend_vectors(const int8_t* own, float own_scale, const int8_t* table, std::span<const uint32_t> rows,
                   float shared_scale, size_t size, int16_t* vector);

// Replaces each value with e to its power, within one part in a million. Powers are clamped to +-40.
void exponentiate(std::span<float> values);

// The instruction set that the kernels run on, such as "AVX2".
std::string_view instruction_set();

// Rules out the instruction sets that are better than the named one. Throws Error if this CPU lacks it.
void limit_instruction_set(std::string_view name);

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_KERNELS_H_
