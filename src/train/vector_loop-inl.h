// Compiled once for each instruction set, so its guard flips with Highway's.
#if defined(SEEMLY_TRAIN_VECTOR_LOOP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SEEMLY_TRAIN_VECTOR_LOOP_INL_H_
#undef SEEMLY_TRAIN_VECTOR_LOOP_INL_H_
#else
#define SEEMLY_TRAIN_VECTOR_LOOP_INL_H_
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seemly::train::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Calls `step(d, i)` for whole vectors, then for ever narrower ones.
template <typename Step>
HWY_INLINE void for_each_vector(size_t size, const Step& step) {
  size_t i = 0;
  const auto run = [&](auto d) HWY_ATTR {
    for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) step(d, i);
  };
  run(hn::ScalableTag<float>());
  run(hn::CappedTag<float, 4>());
  run(hn::CappedTag<float, 1>());
}

}  // namespace seemly::train::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
