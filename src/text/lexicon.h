#ifndef SEEMLY_TEXT_LEXICON_H_
#define SEEMLY_TEXT_LEXICON_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seemly::text {

// The words that a model knows, most frequent first, so that a word's id is also its rank.
// A word is found by its 64-bit hash alone, which saves fetching its letters. About one lookup in 10^12 finds
// the wrong word, and does so alike in training and in scoring.
class Lexicon {
 public:
  static constexpr uint32_t kAbsent = (uint32_t{1} << 24) - 1;
  static constexpr size_t kShortWord = 16;  // Words up to this many bytes hash without a loop.

  // `words` are folded spellings, each followed by a newline. `sensitive` are the ids of those that people
  // have a reason to disguise; where a spelling has several readings, they are favoured.
  explicit Lexicon(std::string words = {}, std::span<const int32_t> sensitive = {});

  uint32_t size() const { return offsets_.size() - 1; }
  std::string_view words() const { return std::string_view(words_).substr(0, offsets_.back()); }
  std::string_view word(uint32_t id) const {
    return {words_.data() + offsets_[id], offsets_[id + 1] - offsets_[id] - 1};
  }

  uint32_t find(std::string_view spelling) const { return find_hash(hash(spelling)); }

  bool sensitive(uint32_t id) const { return id < size() && sensitive_[id]; }
  std::vector<int32_t> sensitive_ids() const;

  // The rank that a word competes with when a disguised spelling has several readings: lower wins.
  uint32_t standing(uint32_t id) const {
    return sensitive(id) ? std::min(id, kEverydayWords) / kSensitiveAdvantage : id;
  }

  // Sensitive and everyday words are the ones to look for behind masks and inside longer words.
  bool sought(uint32_t id) const { return id < kEverydayWords || sensitive(id); }
  std::span<const uint32_t> sought_of_size(size_t size) const;

  // Rules out most strings that are not sought words, a letter at a time: feed `extend` each, starting from 0.
  static uint64_t extend(uint64_t state, char letter) { return (state + letter) * kMultiplier; }
  bool might_be_sought(uint64_t state) const { return sought_filter_[state >> (64 - kFilterBits)]; }

  static uint64_t hash(std::string_view spelling);

  // The same hash, for a word of at most kShortWord bytes that has kShortWord readable bytes at `letters`.
  static uint64_t hash_padded(const char* letters, size_t size) {
    static constexpr uint64_t kMask[] = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
    uint64_t halves[2];
    uint64_t masks[2];
    std::memcpy(halves, letters, kShortWord);
    std::memcpy(masks, reinterpret_cast<const char*>(kMask) + kShortWord - size, kShortWord);
    return mix(mix((halves[0] & masks[0]) ^ kSalt, kMultiplier) ^ (halves[1] & masks[1]), kSalt + 2 * size);
  }

  void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[hash & slot_mask_]); }

  uint32_t find_hash(uint64_t hash) const {
    for (size_t place = hash & slot_mask_;; place = (place + 1) & slot_mask_) {
      const uint64_t slot = slots_[place];
      if ((slot ^ hash) <= kAbsent || slot == kAbsent) return slot & kAbsent;
    }
  }

 private:
  static constexpr uint32_t kEverydayWords = 16000;
  static constexpr uint32_t kSensitiveAdvantage = 30;
  static constexpr int kFilterBits = 19;
  static constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  static constexpr uint64_t kSalt = 0xD6E8FEB86659FD93;

  static uint64_t mix(uint64_t a, uint64_t b) {
    const __uint128_t product = static_cast<__uint128_t>(a) * b;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  void index_spellings();
  void index_sought_words();

  std::string words_;
  std::vector<uint32_t> offsets_;
  std::vector<uint64_t> slots_;  // The hash's top 40 bits over the id, or kAbsent. Linear probing.
  size_t slot_mask_ = 0;
  std::vector<bool> sensitive_;
  std::vector<bool> sought_filter_;
  std::array<std::vector<uint32_t>, kShortWord + 1> sought_by_size_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_LEXICON_H_
