#include "train/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "train/vector_loop-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seemly::train::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void add_scaled(float scale, const float* from, float* to, size_t size) {
  for_each_vector(size, [=](auto d, size_t i) HWY_ATTR {
    hn::StoreU(hn::MulAdd(hn::Set(d, scale), hn::LoadU(d, from + i), hn::LoadU(d, to + i)), d, to + i);
  });
}

void add_product(const float* a, const float* b, float* to, size_t size) {
  for_each_vector(size, [=](auto d, size_t i) HWY_ATTR {
    hn::StoreU(hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), hn::LoadU(d, to + i)), d, to + i);
  });
}

float dot(const float* a, const float* b, size_t size) {
  const hn::ScalableTag<float> d;
  auto sums = hn::Zero(d);
  size_t i = 0;
  for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) sums = hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), sums);
  float sum = hn::GetLane(hn::SumOfLanes(d, sums));
  for (; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

void rectified_maximum(const float* rows, size_t count, size_t size, const float* biases, float* maxima,
                       float* winners) {
  for_each_vector(size, [=](auto d, size_t i) HWY_ATTR {
    const auto bias = hn::LoadU(d, biases + i);
    auto largest = hn::Neg(bias);
    auto winner = hn::Zero(d);
    for (size_t row = 0; row < count; ++row) {
      const auto values = hn::LoadU(d, rows + row * size + i);
      const auto larger = hn::Gt(values, largest);
      largest = hn::IfThenElse(larger, values, largest);
      winner = hn::IfThenElse(larger, hn::Set(d, static_cast<float>(row)), winner);
    }
    hn::StoreU(hn::Add(largest, bias), d, maxima + i);
    hn::StoreU(winner, d, winners + i);
  });
}

void adam_update(const AdamStep& step, float* values, float* gradients, float* momenta, float* variances, size_t size) {
  for_each_vector(size, [=](auto d, size_t i) HWY_ATTR {
    // A unit that gets no gradient would decay into denormal numbers, which are very slow.
    const auto decayed = [&](const float* old, float decay, auto fresh) HWY_ATTR {
      const auto mean = hn::MulAdd(hn::Set(d, decay), hn::Sub(hn::LoadU(d, old + i), fresh), fresh);
      return hn::IfThenZeroElse(hn::Lt(hn::Abs(mean), hn::Set(d, 1e-25F)), mean);
    };
    const auto gradient = hn::LoadU(d, gradients + i);
    const auto momentum = decayed(momenta, step.momentum_decay, gradient);
    const auto variance = decayed(variances, step.variance_decay, hn::Mul(gradient, gradient));
    const auto direction = hn::Div(momentum, hn::Add(hn::Sqrt(variance), hn::Set(d, step.epsilon)));
    hn::StoreU(hn::NegMulAdd(hn::Set(d, step.rate), direction, hn::LoadU(d, values + i)), d, values + i);
    hn::StoreU(momentum, d, momenta + i);
    hn::StoreU(variance, d, variances + i);
    hn::StoreU(hn::Zero(d), d, gradients + i);
  });
}

}  // namespace seemly::train::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seemly::train {

HWY_EXPORT(add_scaled);
HWY_EXPORT(add_product);
HWY_EXPORT(dot);
HWY_EXPORT(rectified_maximum);
HWY_EXPORT(adam_update);

void add_scaled(float scale, const float* from, float* to, size_t size) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(scale, from, to, size);
}

void add_product(const float* a, const float* b, float* to, size_t size) {
  HWY_DYNAMIC_DISPATCH(add_product)(a, b, to, size);
}

float dot(const float* a, const float* b, size_t size) { return HWY_DYNAMIC_DISPATCH(dot)(a, b, size); }

void rectified_maximum(const float* rows, size_t count, size_t size, const float* biases, float* maxima,
                       float* winners) {
  HWY_DYNAMIC_DISPATCH(rectified_maximum)(rows, count, size, biases, maxima, winners);
}

void adam_update(const AdamStep& step, float* values, float* gradients, float* momenta, float* variances, size_t size) {
  HWY_DYNAMIC_DISPATCH(adam_update)(step, values, gradients, momenta, variances, size);
}

}  // namespace seemly::train
#endif
