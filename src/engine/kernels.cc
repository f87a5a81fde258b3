#include "engine/kernels.h"

#include <cstring>
#include <string>

#include "seemly/error.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seemly::engine::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Sums = hn::CappedTag<int32_t, kColumnBlock / 2>;
using SumVector = hn::Vec<Sums>;

// Adds the products of neighbouring pairs to `sums`, or on some CPUs half of them to `other_sums`.
template <typename Pairs>
HWY_INLINE void add_pair_products(Pairs a, Pairs b, SumVector& sums, [[maybe_unused]] SumVector& other_sums) {
#if HWY_TARGET == HWY_AVX3_DL && HWY_MAJOR == 1 && HWY_MINOR == 0
  // Later releases of Highway choose this instruction themselves; this one does not even enable its intrinsic.
  asm("vpdpwssd %2, %1, %0" : "+v"(sums.raw) : "v"(a.raw), "v"(b.raw));
#else
  sums = hn::ReorderWidenMulAccumulate(Sums(), a, b, sums, other_sums);
#endif
}

// One row's sums for two vectors of columns.
#define SEEMLY_START_ROW(row)                                                                 \
  SumVector left##row = hn::Zero(d), right##row = hn::Zero(d), other_left##row = hn::Zero(d), \
            other_right##row = hn::Zero(d)

#define SEEMLY_ADD_TO_ROW(row)                                                   \
  {                                                                              \
    int32_t pair = 0;                                                            \
    std::memcpy(&pair, input + (first + (row)) * layer.inputs + k, sizeof pair); \
    const auto values = hn::BitCast(d16, hn::Set(d, pair));                      \
    add_pair_products(values, left_weights, left##row, other_left##row);         \
    add_pair_products(values, right_weights, right##row, other_right##row);      \
  }

#define SEEMLY_FINISH_ROW(row)                                                                              \
  store(first + (row), column, hn::Add(hn::RearrangeToOddPlusEven(left##row, other_left##row), left_bias)); \
  store(first + (row), column + lanes, hn::Add(hn::RearrangeToOddPlusEven(right##row, other_right##row), right_bias))

// Works on tiles of four rows by two vectors, which fit the registers of every instruction set. Vectors cannot be
// kept in arrays on all of them, hence the macros.
template <typename Store>
HWY_INLINE void multiply(const PackedWeights layer, const int16_t* input, size_t rows, const Store& store) {
  const Sums d;
  const hn::Repartition<int16_t, Sums> d16;
  const size_t lanes = hn::Lanes(d);
  for (size_t column = 0; column < layer.columns; column += 2 * lanes) {
    const size_t within_block = column % kColumnBlock;
    const int16_t* weights = layer.weights + (column - within_block) * layer.inputs + 2 * within_block;
    for (size_t first = 0; first < rows; first += kRowsAtOnce) {
      SEEMLY_START_ROW(0);
      SEEMLY_START_ROW(1);
      SEEMLY_START_ROW(2);
      SEEMLY_START_ROW(3);
      for (size_t k = 0; k < layer.inputs; k += 2) {
        const auto left_weights = hn::LoadU(d16, weights + k * kColumnBlock);
        const auto right_weights = hn::LoadU(d16, weights + k * kColumnBlock + 2 * lanes);
        SEEMLY_ADD_TO_ROW(0)
        SEEMLY_ADD_TO_ROW(1)
        SEEMLY_ADD_TO_ROW(2)
        SEEMLY_ADD_TO_ROW(3)
      }
      const SumVector left_bias = hn::LoadU(d, layer.biases + column);
      const SumVector right_bias = hn::LoadU(d, layer.biases + column + lanes);
      SEEMLY_FINISH_ROW(0);
      SEEMLY_FINISH_ROW(1);
      SEEMLY_FINISH_ROW(2);
      SEEMLY_FINISH_ROW(3);
    }
  }
}

#undef SEEMLY_START_ROW
#undef SEEMLY_ADD_TO_ROW
#undef SEEMLY_FINISH_ROW

void multiply_to_bytes(const PackedWeights& layer, const int16_t* input, size_t rows, int8_t* const* output) {
  multiply(layer, input, rows, [output](size_t row, size_t column, SumVector sums) HWY_ATTR {
    const hn::Rebind<int8_t, Sums> d8;
    hn::StoreU(hn::DemoteTo(d8, hn::ShiftRight<kProductShift>(sums)), d8, output[row] + column);
  });
}

void multiply_and_rectify(const PackedWeights& layer, const int16_t* input, size_t rows, int16_t* output) {
  multiply(layer, input, rows, [output, columns = layer.columns](size_t row, size_t column, SumVector sums) HWY_ATTR {
    const hn::Rebind<int16_t, Sums> d16;
    const SumVector rectified = hn::Max(hn::ShiftRight<kProductShift>(sums), hn::Zero(Sums()));
    hn::StoreU(hn::DemoteTo(d16, rectified), d16, output + row * columns + column);
  });
}

void multiply_to_floats(const PackedWeights& layer, const float* scales, const int16_t* input, size_t rows,
                        float* output) {
  multiply(layer, input, rows, [=, columns = layer.columns](size_t row, size_t column, SumVector sums) HWY_ATTR {
    const hn::Rebind<float, Sums> df;
    hn::StoreU(hn::Mul(hn::ConvertTo(df, sums), hn::LoadU(df, scales + column)), df, output + row * columns + column);
  });
}

using Bytes = hn::CappedTag<int8_t, kFilterBlock>;

template <size_t kWidth>
HWY_INLINE hn::Vec<Bytes> filter_sums(const int8_t* const* rows, size_t offset, size_t filters) {
  const auto last = hn::LoadU(Bytes(), rows[kWidth - 1] + offset + (kWidth - 1) * filters);
  if constexpr (kWidth == 1) {
    return last;
  } else {
    return hn::SaturatedAdd(filter_sums<kWidth - 1>(rows, offset, filters), last);
  }
}

HWY_INLINE void store_features(hn::Vec<Bytes> largest, int16_t* features) {
  const hn::Half<Bytes> half;
  const hn::Rebind<int16_t, decltype(half)> d16;
  hn::StoreU(hn::PromoteTo(d16, hn::LowerHalf(half, largest)), d16, features);
  hn::StoreU(hn::PromoteTo(d16, hn::UpperHalf(half, largest)), d16, features + hn::Lanes(d16));
}

// Takes the next `kVectors` vectors of filters, at most four, through the window.
template <size_t kWidth, size_t kVectors>
HWY_INLINE void pool_vectors(const int8_t* const* rows, size_t positions, size_t offset, size_t filters,
                             int16_t* features) {
  const size_t lanes = hn::Lanes(Bytes());
  auto a = hn::Zero(Bytes()), b = a, c = a, e = a;
  for (size_t p = 0; p < positions; ++p) {
    a = hn::Max(a, filter_sums<kWidth>(rows + p, offset, filters));
    if constexpr (kVectors > 1) b = hn::Max(b, filter_sums<kWidth>(rows + p, offset + lanes, filters));
    if constexpr (kVectors > 2) {
      c = hn::Max(c, filter_sums<kWidth>(rows + p, offset + 2 * lanes, filters));
      e = hn::Max(e, filter_sums<kWidth>(rows + p, offset + 3 * lanes, filters));
    }
  }
  store_features(a, features);
  if constexpr (kVectors > 1) store_features(b, features + lanes);
  if constexpr (kVectors > 2) {
    store_features(c, features + 2 * lanes);
    store_features(e, features + 3 * lanes);
  }
}

// In as few passes as it can: the end of each is a branch that the CPU cannot predict.
template <size_t kWidth>
void pool(const int8_t* const* rows, size_t positions, size_t offset, size_t width, size_t filters, int16_t* features) {
  if constexpr (kWidth < kWidestFilter) {
    if (width > kWidth) return pool<kWidth + 1>(rows, positions, offset, width, filters, features);
  }
  const size_t lanes = hn::Lanes(Bytes());
  size_t first = 0;
  for (; first + 4 * lanes <= filters; first += 4 * lanes)
    pool_vectors<kWidth, 4>(rows, positions, offset + first, filters, features + first);
  if (first + 2 * lanes <= filters) {
    pool_vectors<kWidth, 2>(rows, positions, offset + first, filters, features + first);
    first += 2 * lanes;
  }
  if (first < filters) pool_vectors<kWidth, 1>(rows, positions, offset + first, filters, features + first);
}

void convolve_and_pool(const int8_t* const* rows, size_t positions, size_t offset, size_t width, size_t filters,
                       int16_t* features) {
  pool<1>(rows, positions, offset, width, filters, features);
}

template <typename Floats>
HWY_INLINE void blend_lanes(Floats df, const int8_t* own, float own_scale, const int8_t* table,
                            std::span<const uint32_t> rows, float shared_scale, size_t size, int16_t* vector) {
  const hn::Rebind<int8_t, Floats> d8;
  const hn::Rebind<int16_t, Floats> d16;
  const hn::Rebind<int32_t, Floats> d32;
  auto sums = hn::Zero(d32);
  for (const uint32_t row : rows) sums = hn::Add(sums, hn::PromoteTo(d32, hn::LoadU(d8, table + row * size)));
  const auto own_part = hn::Mul(hn::ConvertTo(df, hn::PromoteTo(d32, hn::LoadU(d8, own))), hn::Set(df, own_scale));
  const auto shared_part = hn::Mul(hn::ConvertTo(df, sums), hn::Set(df, shared_scale));
  hn::StoreU(hn::DemoteTo(d16, hn::NearestInt(hn::Add(own_part, shared_part))), d16, vector);
}

void blend_vectors(const int8_t* own, float own_scale, const int8_t* table, std::span<const uint32_t> rows,
                   float shared_scale, size_t size, int16_t* vector) {
  const hn::ScalableTag<float> df;
  size_t i = 0;
  for (; i + hn::Lanes(df) <= size; i += hn::Lanes(df)) {
    blend_lanes(df, own + i, own_scale, table + i, rows, shared_scale, size, vector + i);
  }
  for (; i < size; ++i) {
    blend_lanes(hn::CappedTag<float, 1>(), own + i, own_scale, table + i, rows, shared_scale, size, vector + i);
  }
}

// Highway's own Exp uses fused multiply-add, whose last bit depends on the CPU.
template <typename Floats>
HWY_INLINE void exponentiate_lanes(Floats df, float* values) {
  const hn::RebindToSigned<Floats> di;
  const auto x = hn::Min(hn::Max(hn::LoadU(df, values), hn::Set(df, -40.0F)), hn::Set(df, 40.0F));
  const auto twos = hn::NearestInt(hn::Mul(x, hn::Set(df, 1.44269504F)));
  // ln 2 in two parts, the first short enough for an exact product.
  auto rest = hn::Sub(x, hn::Mul(hn::ConvertTo(df, twos), hn::Set(df, 0.693359375F)));
  rest = hn::Add(rest, hn::Mul(hn::ConvertTo(df, twos), hn::Set(df, 2.12194440e-4F)));
  auto series = hn::Set(df, 1.0F / 720);
  for (const float coefficient : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    series = hn::Add(hn::Mul(series, rest), hn::Set(df, coefficient));
  }
  hn::StoreU(hn::Mul(series, hn::BitCast(df, hn::ShiftLeft<23>(hn::Add(twos, hn::Set(di, 127))))), df, values);
}

void exponentiate(std::span<float> values) {
  const hn::ScalableTag<float> df;
  size_t i = 0;
  for (; i + hn::Lanes(df) <= values.size(); i += hn::Lanes(df)) exponentiate_lanes(df, &values[i]);
  for (; i < values.size(); ++i) exponentiate_lanes(hn::CappedTag<float, 1>(), &values[i]);
}

int64_t target() { return HWY_TARGET; }

}  // namespace seemly::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seemly::engine {

HWY_EXPORT(multiply_to_bytes);
HWY_EXPORT(multiply_and_rectify);
HWY_EXPORT(multiply_to_floats);
HWY_EXPORT(convolve_and_pool);
HWY_EXPORT(blend_vectors);
HWY_EXPORT(exponentiate);
HWY_EXPORT(target);

void multiply_to_bytes(const PackedWeights& layer, const int16_t* input, size_t rows, int8_t* const* output) {
  HWY_DYNAMIC_DISPATCH(multiply_to_bytes)(layer, input, rows, output);
}

void multiply_and_rectify(const PackedWeights& layer, const int16_t* input, size_t rows, int16_t* output) {
  HWY_DYNAMIC_DISPATCH(multiply_and_rectify)(layer, input, rows, output);
}

void multiply_to_floats(const PackedWeights& layer, const float* scales, const int16_t* input, size_t rows,
                        float* output) {
  HWY_DYNAMIC_DISPATCH(multiply_to_floats)(layer, scales, input, rows, output);
}

void convolve_and_pool(const int8_t* const* rows, size_t positions, size_t offset, size_t width, size_t filters,
                       int16_t* features) {
  HWY_DYNAMIC_DISPATCH(convolve_and_pool)(rows, positions, offset, width, filters, features);
}

void blend_vectors(const int8_t* own, float own_scale, const int8_t* table, std::span<const uint32_t> rows,
                   float shared_scale, size_t size, int16_t* vector) {
  HWY_DYNAMIC_DISPATCH(blend_vectors)(own, own_scale, table, rows, shared_scale, size, vector);
}

void exponentiate(std::span<float> values) { HWY_DYNAMIC_DISPATCH(exponentiate)(values); }

std::string_view instruction_set() { return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)()); }

void limit_instruction_set(std::string_view name) {
  std::string offered;
  for (const int64_t candidate : hwy::SupportedAndGeneratedTargets()) {
    if (name == hwy::TargetName(candidate)) return hwy::DisableTargets(candidate - 1);  // Better ones are lower bits.
    offered += std::string(" ") + hwy::TargetName(candidate);
  }
  throw UsageError("there is no instruction set '" + std::string(name) + "' here; this CPU offers" + offered);
}

}  // namespace seemly::engine
#endif
