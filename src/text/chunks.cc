#include "text/chunks.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/chunks.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seemly::text::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Returns a bit for each byte of the block that is white space.
HWY_INLINE uint64_t lower_case_block(int8_t* block) {
  const hn::CappedTag<int8_t, kChunkBlock> d;
  uint64_t spaces = 0;
  for (size_t lane = 0; lane < kChunkBlock; lane += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, block + lane);
    const auto between = [&](int8_t low, int8_t high) HWY_ATTR {
      return hn::And(hn::Gt(bytes, hn::Set(d, low - 1)), hn::Lt(bytes, hn::Set(d, high + 1)));
    };
    hn::StoreU(hn::Or(bytes, hn::IfThenElseZero(between('A', 'Z'), hn::Set(d, 'a' - 'A'))), d, block + lane);
    uint64_t bits = 0;
    hn::StoreMaskBits(d, hn::Or(hn::Eq(bytes, hn::Set(d, ' ')), between('\t', '\r')),
                      reinterpret_cast<uint8_t*>(&bits));
    spaces |= bits << lane;
  }
  return spaces;
}

size_t find_chunks(char* text, size_t size, uint32_t* edges) {
  // Writing this many edges whether or not they exist avoids a branch that the CPU could not predict.
  constexpr int kEdgesAtOnce = 16;
  size_t count = 0;
  uint64_t after_space = 1;
  for (size_t base = 0; base < size; base += kChunkBlock) {
    const uint64_t spaces = lower_case_block(reinterpret_cast<int8_t*>(text + base));
    uint64_t changes = spaces ^ (spaces << 1 | after_space);
    after_space = spaces >> (kChunkBlock - 1);
    uint32_t* next = edges + count;
    count += std::popcount(changes);
    while (changes != 0) {
#pragma GCC unroll 16
      for (int i = 0; i < kEdgesAtOnce; ++i) {
        *next++ = base + std::countr_zero(changes);
        changes &= changes - 1;
      }
    }
  }
  return count / 2;
}

}  // namespace seemly::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seemly::text {

HWY_EXPORT(find_chunks);

size_t find_chunks(char* text, size_t size, uint32_t* edges) {
  return HWY_DYNAMIC_DISPATCH(find_chunks)(text, size, edges);
}

}  // namespace seemly::text
#endif
