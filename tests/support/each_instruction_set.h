#ifndef SEEMLY_TESTS_SUPPORT_EACH_INSTRUCTION_SET_H_
#define SEEMLY_TESTS_SUPPORT_EACH_INSTRUCTION_SET_H_

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace seemly::test {

// Runs `check` with each instruction set that is both compiled in and present on this machine.
template <typename Check>
void for_each_instruction_set(const Check& check) {
  std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (targets.back() != HWY_STATIC_TARGET) targets.push_back(HWY_STATIC_TARGET);
  for (const int64_t target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace seemly::test

#endif  // SEEMLY_TESTS_SUPPORT_EACH_INSTRUCTION_SET_H_
