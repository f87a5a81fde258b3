#include "engine/kernels.h"

#include <cstring>
#include <string>

#include "seemly/error.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_IS_ASAN || HWY_IS_TSAN
#define SEEMLY_UNROLLED  // With every access checked, the unrolled loops take minutes to compile.
#else
#define SEEMLY_UNROLLED _Pragma("GCC unroll 4")
#endif

HWY_BEFORE_NAMESPACE();
namespace seemly::engine::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kCacheLine = 64;

using Sums = hn::CappedTag<int32_t, kColumnBlock / 2>;
using SumVector = hn::Vec<Sums>;

// Adds the products of neighbouring pairs to `sums`, or on some CPUs half of them to `other_sums`.
template <typename Pairs>
HWY_INLINE void add_pair_products(Pairs a, Pairs b, SumVector& sums, [[maybe_unused]] SumVector& other_sums) {
#if HWY_TARGET == HWY_AVX3_DL && HWY_MAJOR == 1 && HWY_MINOR == 0
  // Later releases of Highway choose this instruction themselves; this one does not even enable its intrinsic.
  auto raw = sums.raw;
  asm("vpdpwssd %2, %1, %0" : "+v"(raw) : "v"(a.raw), "v"(b.raw));
  sums.raw = raw;
#else
  sums = hn::ReorderWidenMulAccumulate(Sums(), a, b, sums, other_sums);
#endif
}

// Some rows' sums for some vectors of columns, which stay in registers.
template <size_t kRows, size_t kVectors, typename Store>
HWY_INLINE void multiply_tile(const PackedWeights& layer, const int16_t* input, size_t first, size_t column,
                              const Store& store) {
  const Sums d;
  const hn::Repartition<int16_t, Sums> d16;
  const int16_t* weights[kVectors];
  SumVector sums[kRows][kVectors];
  SumVector other_sums[kRows][kVectors];
  SEEMLY_UNROLLED for (size_t v = 0; v < kVectors; ++v) {
    const size_t place = column + v * hn::Lanes(d);
    weights[v] = layer.weights + (place - place % kColumnBlock) * layer.inputs + 2 * (place % kColumnBlock);
    SEEMLY_UNROLLED for (size_t row = 0; row < kRows; ++row) sums[row][v] = other_sums[row][v] = hn::Zero(d);
  }
  SEEMLY_UNROLLED for (size_t k = 0; k < layer.inputs; k += 2) {
    SEEMLY_UNROLLED for (size_t row = 0; row < kRows; ++row) {
      int32_t pair = 0;
      std::memcpy(&pair, input + (first + row) * layer.inputs + k, sizeof pair);
      const auto values = hn::BitCast(d16, hn::Set(d, pair));
      SEEMLY_UNROLLED for (size_t v = 0; v < kVectors; ++v) {
        add_pair_products(values, hn::LoadU(d16, weights[v] + k * kColumnBlock), sums[row][v], other_sums[row][v]);
      }
    }
  }
  SEEMLY_UNROLLED for (size_t v = 0; v < kVectors; ++v) {
    const size_t place = column + v * hn::Lanes(d);
    const SumVector biases = hn::LoadU(d, layer.biases + place);
    SEEMLY_UNROLLED for (size_t row = 0; row < kRows; ++row) {
      store(first + row, place, hn::Add(hn::RearrangeToOddPlusEven(sums[row][v], other_sums[row][v]), biases));
    }
  }
}

template <size_t kVectors, typename Store, typename Errand>
HWY_INLINE void multiply_columns(const PackedWeights layer, const int16_t* input, size_t rows, const Store& store,
                                 const Errand& between_tiles) {
  for (size_t column = 0; column < layer.columns; column += kVectors * hn::Lanes(Sums())) {
    size_t first = 0;
    for (; first + kRowsAtOnce <= rows; first += kRowsAtOnce) {
      between_tiles();
      multiply_tile<kRowsAtOnce, kVectors>(layer, input, first, column, store);
    }
    for (; first < rows; ++first) multiply_tile<1, kVectors>(layer, input, first, column, store);
  }
}

// The wider tiles need the 32 registers of AVX-512.
template <typename Store, typename Errand = void (*)()>
HWY_INLINE void multiply(
    const PackedWeights& layer, const int16_t* input, size_t rows, const Store& store,
    const Errand& between_tiles = [] {}) {
  if constexpr (HWY_MAX_BYTES >= 64 && HWY_ARCH_X86) {
    if (layer.columns % (2 * kColumnBlock) == 0) return multiply_columns<4>(layer, input, rows, store, between_tiles);
  }
  multiply_columns<2>(layer, input, rows, store, between_tiles);
}

void multiply_to_bytes(const PackedWeights& layer, const int16_t* input, size_t rows, int8_t* const* output,
                       std::span<const int8_t* const> wanted) {
  const auto store = [output](size_t row, size_t column, SumVector sums) HWY_ATTR {
    const hn::Rebind<int8_t, Sums> d8;
    hn::StoreU(hn::DemoteTo(d8, hn::ShiftRight<kProductShift>(sums)), d8, output[row] + column);
  };
  const auto fetch = [&wanted, size = layer.columns](size_t count) {
    for (; count > 0 && !wanted.empty(); --count, wanted = wanted.subspan(1)) {
      SEEMLY_UNROLLED for (size_t line = 0; line < size; line += kCacheLine) __builtin_prefetch(wanted[0] + line, 0, 2);
    }
  };
  const size_t tiles = std::max<size_t>(1, rows / kRowsAtOnce * layer.columns / (2 * kColumnBlock));
  multiply(layer, input, rows, store, [&fetch, count = wanted.size() / tiles + 1] { fetch(count); });
  fetch(wanted.size());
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
void pool(const int8_t* const* rows, std::span<const RowRun> runs, const FilterPlace& place, int16_t* features,
          size_t stride) {
  if constexpr (kWidth < kWidestFilter) {
    if (place.width > kWidth) return pool<kWidth + 1>(rows, runs, place, features, stride);
  }
  const size_t lanes = hn::Lanes(Bytes());
  const size_t offset = place.offset;
  const size_t filters = place.filters;
  for (const RowRun run : runs) {
    const int8_t* const* own = rows + run.first;
    size_t first = 0;
    for (; first + 4 * lanes <= filters; first += 4 * lanes)
      pool_vectors<kWidth, 4>(own, run.positions, offset + first, filters, features + first);
    if (first + 2 * lanes <= filters) {
      pool_vectors<kWidth, 2>(own, run.positions, offset + first, filters, features + first);
      first += 2 * lanes;
    }
    if (first < filters) pool_vectors<kWidth, 1>(own, run.positions, offset + first, filters, features + first);
    features += stride;
  }
}

void convolve_and_pool(const int8_t* const* rows, std::span<const RowRun> runs, const FilterPlace& place,
                       int16_t* features, size_t stride) {
  pool<1>(rows, runs, place, features, stride);
}

// Blends from `first` on, `kVectors` vectors in each pass over the rows, and returns where too few values are left.
template <size_t kVectors, typename Floats>
HWY_INLINE size_t blend_from(size_t first, Floats df, const int8_t* own, float own_scale, const int8_t* table,
                             std::span<const uint32_t> rows, float shared_scale, size_t size, int16_t* vector) {
  const hn::Rebind<int8_t, Floats> d8;
  const hn::Rebind<int16_t, Floats> d16;
  const hn::Rebind<int32_t, Floats> d32;
  const size_t lanes = hn::Lanes(df);
  for (; first + kVectors * lanes <= size; first += kVectors * lanes) {
    hn::Vec<decltype(d32)> sums[kVectors];
    SEEMLY_UNROLLED for (auto& sum : sums) sum = hn::Zero(d32);
    for (const uint32_t row : rows) {
      SEEMLY_UNROLLED for (size_t v = 0; v < kVectors; ++v) {
        sums[v] = hn::Add(sums[v], hn::PromoteTo(d32, hn::LoadU(d8, table + row * size + first + v * lanes)));
      }
    }
    SEEMLY_UNROLLED for (size_t v = 0; v < kVectors; ++v) {
      const auto own_values = hn::ConvertTo(df, hn::PromoteTo(d32, hn::LoadU(d8, own + first + v * lanes)));
      const auto own_part = hn::Mul(own_values, hn::Set(df, own_scale));
      const auto shared_part = hn::Mul(hn::ConvertTo(df, sums[v]), hn::Set(df, shared_scale));
      hn::StoreU(hn::DemoteTo(d16, hn::NearestInt(hn::Add(own_part, shared_part))), d16, vector + first + v * lanes);
    }
  }
  return first;
}

void blend_vectors(const int8_t* own, float own_scale, const int8_t* table, std::span<const uint32_t> rows,
                   float shared_scale, size_t size, int16_t* vector) {
  const hn::ScalableTag<float> df;
  size_t done = blend_from<4>(0, df, own, own_scale, table, rows, shared_scale, size, vector);
  done = blend_from<1>(done, df, own, own_scale, table, rows, shared_scale, size, vector);
  blend_from<1>(done, hn::CappedTag<float, 1>(), own, own_scale, table, rows, shared_scale, size, vector);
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
  const hn::CappedTag<float, 4> four;
  for (; i + hn::Lanes(four) <= values.size(); i += hn::Lanes(four)) exponentiate_lanes(four, &values[i]);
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

void multiply_to_bytes(const PackedWeights& layer, const int16_t* input, size_t rows, int8_t* const* output,
                       std::span<const int8_t* const> wanted) {
  HWY_DYNAMIC_DISPATCH(multiply_to_bytes)(layer, input, rows, output, wanted);
}

void multiply_and_rectify(const PackedWeights& layer, const int16_t* input, size_t rows, int16_t* output) {
  HWY_DYNAMIC_DISPATCH(multiply_and_rectify)(layer, input, rows, output);
}

void multiply_to_floats(const PackedWeights& layer, const float* scales, const int16_t* input, size_t rows,
                        float* output) {
  HWY_DYNAMIC_DISPATCH(multiply_to_floats)(layer, scales, input, rows, output);
}

void convolve_and_pool(const int8_t* const* rows, std::span<const RowRun> runs, const FilterPlace& place,
                       int16_t* features, size_t stride) {
  HWY_DYNAMIC_DISPATCH(convolve_and_pool)(rows, runs, place, features, stride);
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
