#ifndef SEEMLY_TESTS_SUPPORT_NUMERICAL_GRADIENT_H_
#define SEEMLY_TESTS_SUPPORT_NUMERICAL_GRADIENT_H_

#include <utility>

namespace seemly::test {

// The slope of `loss()` in `value`, by central differences. The value is left as it was.
template <typename Loss>
double numerical_gradient(const Loss& loss, float& value) {
  constexpr float kStep = 5e-4F;
  const float original = std::exchange(value, value + kStep);
  const double above = loss();
  value = original - kStep;
  const double below = loss();
  value = original;
  return (above - below) / (2 * kStep);
}

}  // namespace seemly::test

#endif  // SEEMLY_TESTS_SUPPORT_NUMERICAL_GRADIENT_H_
