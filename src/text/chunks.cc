#include "text/chunks.h"

#include <array>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/chunks.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seemly::text::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A bit for each byte of a block.
struct Classes {
  uint64_t spaces = 0;
  uint64_t openers = 0;
  uint64_t closers = 0;
};

HWY_INLINE Classes lower_case_block(const char* text, char* lowered) {
  const hn::CappedTag<int8_t, kChunkBlock> d;
  Classes classes;
  for (size_t lane = 0; lane < kChunkBlock; lane += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const int8_t*>(text) + lane);
    const auto is = [&](int8_t c) HWY_ATTR { return hn::Eq(bytes, hn::Set(d, c)); };
    const auto between = [&](int8_t low, int8_t high) HWY_ATTR {
      return hn::And(hn::Gt(bytes, hn::Set(d, low - 1)), hn::Lt(bytes, hn::Set(d, high + 1)));
    };
    const auto bits = [&](auto mask) HWY_ATTR {
      uint64_t word = 0;
      hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&word));
      return word << lane;
    };
    hn::StoreU(hn::Or(bytes, hn::IfThenElseZero(between('A', 'Z'), hn::Set(d, 'a' - 'A'))), d,
               reinterpret_cast<int8_t*>(lowered) + lane);
    classes.spaces |= bits(hn::Or(is(' '), between('\t', '\r')));
    classes.openers |= bits(hn::Or(is('('), between('"', '#')));
    classes.closers |= bits(hn::Or(hn::Or(hn::Or(between('!', '"'), between(':', ';')), hn::Or(is(')'), is('?'))),
                                   hn::Or(is(','), is('.'))));
  }
  return classes;
}

// By a byte, the places of its set bits. Highway's Compress copies a table like this on every call, without AVX-512.
constexpr auto kSetBits = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) {
    for (uint8_t bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

// Writes `base` plus the place of each set bit, without a branch, and returns how many.
HWY_INLINE size_t write_places(uint64_t bits, uint32_t base, uint32_t* places) {
  const hn::CappedTag<uint32_t, 8> d;
  const hn::Rebind<uint8_t, decltype(d)> d8;
  auto first = hn::Set(d, base);
  size_t count = 0;
#pragma GCC unroll 8
  for (size_t lane = 0; lane < kChunkBlock; lane += hn::Lanes(d)) {
    const size_t some = bits >> lane & ((1U << hn::Lanes(d)) - 1);
    hn::StoreU(hn::Add(first, hn::PromoteTo(d, hn::LoadU(d8, kSetBits[some].data()))), d, places + count);
    count += std::popcount(some);
    first = hn::Add(first, hn::Set(d, hn::Lanes(d)));
  }
  return count;
}

size_t find_chunks(const char* text, size_t size, char* lowered, uint32_t* edges) {
  size_t count = 0;
  uint64_t after_space = 1;
  uint64_t after_gap = 1;
  Classes ahead = lower_case_block(text, lowered);
  for (size_t base = 0; base < size; base += kChunkBlock) {
    const Classes here =
        std::exchange(ahead, lower_case_block(text + base + kChunkBlock, lowered + base + kChunkBlock));
    uint64_t gaps = here.spaces;
    for (uint64_t gaps_ahead = ahead.spaces, i = 0; i < kMostClosers; ++i) {
      gaps |= here.closers & (gaps >> 1 | gaps_ahead << (kChunkBlock - 1));
      gaps_ahead |= ahead.closers & gaps_ahead >> 1;
    }
    gaps |= here.openers & (here.spaces << 1 | after_space);
    count += write_places(gaps ^ (gaps << 1 | after_gap), base, edges + count);
    after_space = here.spaces >> (kChunkBlock - 1);
    after_gap = gaps >> (kChunkBlock - 1);
  }
  return count / 2;
}

}  // namespace seemly::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seemly::text {

HWY_EXPORT(find_chunks);

size_t find_chunks(const char* text, size_t size, char* lowered, uint32_t* edges) {
  return HWY_DYNAMIC_DISPATCH(find_chunks)(text, size, lowered, edges);
}

}  // namespace seemly::text
#endif
