#include "bulk/pipeline.h"

#include <gmock/gmock.h>

#include <numeric>

#include "support/error_of.h"

namespace seemly::bulk {
namespace {

TEST(Pipeline, WritesAllThatWasReadInOrderThroughPausesAndAFailure) {
  constexpr int kCount = 5000;
  for (const size_t threads : {1, 2, 0}) {
    const Pipeline pipeline(threads);
    std::vector<int> slots(pipeline.slots());
    std::vector<int> written;
    int next = 0;
    const Stages stages{
        .read =
            [&](size_t slot) {
              if (next == kCount) throw Error("cut short");
              slots[slot] = -next++;
              return true;
            },
        .ready = [&] { return next % 97 != 0; },
        .process = [&](size_t slot) { slots[slot] = -slots[slot]; },
        .write = [&](size_t slot) { written.push_back(slots[slot]); },
    };
    EXPECT_EQ(test::error_of([&] { pipeline.run(stages); }), "cut short");
    std::vector<int> expected(kCount);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(written, expected);
  }
}

}  // namespace
}  // namespace seemly::bulk
