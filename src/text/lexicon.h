#ifndef SEEMLY_TEXT_LEXICON_H_
#define SEEMLY_TEXT_LEXICON_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/hash.h"

namespace seemly::text {

// The words that a model knows, most frequent first, so that a word's id is also its rank.
class Lexicon {
 public:
  static constexpr uint32_t kAbsent = HashIndex::kAbsent;

  // A short word of ASCII letters, ready to be compared whole.
  struct Packed {
    uint64_t letters[2];
    uint32_t id;
  };

  // A Bloom filter with two bits for each state, in one block.
  struct Filter {
    const uint64_t* blocks;
    int shift;

    static unsigned first_bit(uint64_t state) { return state >> 32 & 63; }
    static unsigned second_bit(uint64_t state) { return state >> 38 & 63; }
    bool passes(uint64_t state) const {
      const uint64_t block = blocks[state >> shift];
      return (block >> first_bit(state) & block >> second_bit(state) & 1) != 0;
    }
  };

  // `words` are folded spellings, each followed by a newline. `sensitive` are the ids of those that people
  // have a reason to disguise; where a spelling has several readings, they are favoured.
  explicit Lexicon(std::string words = {}, std::span<const int32_t> sensitive = {});

  uint64_t identity() const { return identity_; }  // Shared only with its copies.
  uint32_t size() const { return offsets_.size() - 1; }
  std::string_view words() const { return std::string_view(words_).substr(0, offsets_.back()); }
  std::string_view word(uint32_t id) const {
    return {words_.data() + offsets_[id], offsets_[id + 1] - offsets_[id] - 1};
  }

  uint32_t find(std::string_view spelling) const { return index_.find(hash(spelling)); }
  const HashIndex& index() const { return index_; }

  bool sensitive(uint32_t id) const { return id < size() && sensitive_[id]; }
  std::vector<int32_t> sensitive_ids() const;

  // The rank that a word competes with when a disguised spelling has several readings: lower wins.
  uint32_t standing(uint32_t id) const {
    return sensitive(id) ? std::min(id, kEverydayWords) / kSensitiveAdvantage : id;
  }

  // Sensitive and everyday words are the ones to look for behind masks and inside longer words.
  bool sought(uint32_t id) const { return id < kEverydayWords || sensitive(id); }
  std::span<const Packed> packed_words(bool sensitive, size_t size, char initial) const {
    return packed_[packed_place(sensitive, size, initial)];
  }

  // Sought words are found by a state that is made a letter at a time: feed `extend` each, starting from 0.
  // The filter rules out most other strings without leaving the processor's cache.
  static uint64_t extend(uint64_t state, char letter) { return (state + letter) * kGoldenRatio; }
  const HashIndex& sought_index() const { return sought_index_; }
  uint32_t find_sought(uint64_t state) const {
    return sought_filter().passes(state) ? sought_index_.find(state) : kAbsent;
  }
  Filter sought_filter() const { return {sought_filter_.data(), filter_shift_}; }

  // The word of one or two ASCII characters (`second` is 0 for one) if it is a very frequent one, or else this limit.
  static constexpr uint32_t kCommonestWords = 200;
  uint32_t find_commonest(char first, char second) const { return commonest_[first * kAscii + second]; }

 private:
  static constexpr uint32_t kEverydayWords = 16000;
  static constexpr uint32_t kSensitiveAdvantage = 30;
  static constexpr size_t kLetters = 26;
  static constexpr size_t kAscii = 128;

  static size_t packed_place(bool sensitive, size_t size, char initial) {
    return (2 * size + sensitive) * kLetters + (initial - 'a');
  }

  void add_sought(uint32_t id);

  uint64_t identity_;
  std::string words_;
  std::vector<uint32_t> offsets_;
  HashIndex index_;
  HashIndex sought_index_;
  std::vector<bool> sensitive_;
  std::vector<uint64_t> sought_filter_;
  int filter_shift_;
  std::vector<uint8_t> commonest_;
  std::vector<std::vector<Packed>> packed_;  // The sought words.
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_LEXICON_H_
