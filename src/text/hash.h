// A quick hash of short spellings, and a table that finds things by it alone. Neither is stored in any file.
#ifndef SEEMLY_TEXT_HASH_H_
#define SEEMLY_TEXT_HASH_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/table.h"

namespace seemly::text {

inline constexpr size_t kShortWord = 16;  // Words up to this many bytes hash without a loop.
inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

template <typename T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

inline uint64_t mix(uint64_t a, uint64_t b) {
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// By a word's size: which bytes of each half are its own, and a number that tells the sizes apart.
struct alignas(32) HashMasks {
  uint64_t low;
  uint64_t high;
  uint64_t salt;
};

inline constexpr std::array<HashMasks, kShortWord + 2> kHashMasks = [] {
  std::array<HashMasks, kShortWord + 2> masks{};
  for (size_t size = 0; size < masks.size(); ++size) {
    for (size_t byte = 0; byte < size; ++byte)
      (byte < 8 ? masks[size].low : masks[size].high) |= uint64_t{0xFF} << byte % 8 * 8;
    masks[size].salt = (size + 1) * kGoldenRatio | uint64_t{0xFF} << 56;
  }
  return masks;
}();

// Each factor is salted with a byte that UTF-8 lacks, so that no text makes it zero.
inline uint64_t hash_halves(uint64_t low, uint64_t high, size_t size) {
  return mix(low ^ 0xD6E8FEB86659FD93, high ^ kHashMasks[size].salt);
}

// For a word that has kShortWord readable bytes at `letters`. It has no branch. A longer word than that gets a hash
// that is not its own, nor any other word's.
inline uint64_t hash_padded(const char* letters, size_t size) {
  size = std::min(size, kShortWord + 1);
  return hash_halves(load<uint64_t>(letters) & kHashMasks[size].low,
                     load<uint64_t>(letters + 8) & kHashMasks[size].high, size);
}

// The same hash for any spelling. Overlapping loads are far quicker than copying it into padding.
inline uint64_t hash(std::string_view spelling) {
  uint64_t earlier = 0;
  for (; spelling.size() > kShortWord; spelling.remove_prefix(kShortWord)) {
    earlier = mix(earlier ^ hash_padded(spelling.data(), kShortWord), kGoldenRatio);
  }
  const char* bytes = spelling.data();
  const size_t size = spelling.size();
  uint64_t low = 0;
  uint64_t high = 0;
  if (size > 8) {
    low = load<uint64_t>(bytes);
    high = load<uint64_t>(bytes + size - 8) >> 8 * (kShortWord - size);
  } else if (size >= 4) {
    low = load<uint32_t>(bytes) | uint64_t{load<uint32_t>(bytes + size - 4)} << 8 * (size - 4);
  } else if (size > 0) {
    for (const size_t i : {size_t{0}, size / 2, size - 1}) low |= uint64_t{load<uint8_t>(bytes + i)} << 8 * i;
  }
  return earlier ^ hash_halves(low, high, size);
}

// Numbers by 64-bit hash. Only the hash is compared, which saves fetching the letters; about one lookup in 10^11
// finds the wrong number, and does so alike in training and in scoring. What goes in first is found soonest.
//
// A slot holds the hash's top bits, four hints and the number. A hash that finds its own slot taken goes into the
// next free one and leaves a hint behind, so that nearly every search for an absent hash ends at the first slot.
class HashIndex {
 public:
  static constexpr uint32_t kAbsent = (uint32_t{1} << 24) - 1;

  // A copy that a loop can keep in registers.
  struct View {
    const uint64_t* slots;
    size_t mask;

    void prefetch(uint64_t hash) const { __builtin_prefetch(&slots[hash & mask]); }

    // Without a branch. It may miss a hash that is there.
    uint32_t glance(uint64_t hash) const { return number_in(slots[hash & mask], hash); }
    bool glance_may_miss(uint64_t hash) const { return (slots[hash & mask] & hint_of(hash)) != 0; }

    uint32_t find(uint64_t hash) const {
      uint32_t number = glance(hash);
      if (!glance_may_miss(hash)) [[likely]]
        return number;
      for (size_t place = hash + 1; number == kAbsent && slots[place & mask] != kAbsent; ++place) {
        number = number_in(slots[place & mask], hash);
      }
      return number;
    }
  };

  explicit HashIndex(size_t capacity = 0)
      : slots_(std::bit_ceil(capacity * 4 / 3 + 2), kAbsent), mask_(slots_.size() - 1) {}

  // A hash that is there already keeps its number.
  void add(uint64_t hash, uint32_t number) {
    size_t place = hash & mask_;
    for (; slots_[place] != kAbsent; place = (place + 1) & mask_) {
      if (number_in(slots_[place], hash) != kAbsent) return;
      slots_[hash & mask_] |= hint_of(hash);
    }
    slots_[place] = (hash >> kTagShift << kTagShift) | number;
  }

  View view() const { return {slots_.data(), mask_}; }
  uint32_t find(uint64_t hash) const { return view().find(hash); }

 private:
  static constexpr int kHintShift = 24;
  static constexpr int kTagShift = 28;

  static uint64_t hint_of(uint64_t hash) { return uint64_t{1} << (kHintShift + (hash >> kHintShift & 3)); }
  static uint32_t number_in(uint64_t slot, uint64_t hash) {
    return (slot | -uint64_t{(slot ^ hash) >> kTagShift != 0}) & kAbsent;
  }

  Table<uint64_t> slots_;
  size_t mask_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_HASH_H_
