#ifndef SEEMLY_TEXT_CHUNK_MEMO_H_
#define SEEMLY_TEXT_CHUNK_MEMO_H_

#include <cstdint>
#include <string_view>

#include "base/table.h"
#include "text/words.h"

namespace seemly::text {

// What the WordReader last made of some runs of bytes without white space. Names, hashtags and emoji recur, and
// reading one costs as much as twenty known words. One for each thread.
class ChunkMemo {
 public:
  void prefetch(uint64_t key) const {
    if (!entries_.empty()) __builtin_prefetch(&entries_[key % kEntries]);
  }

  // Appends the words of the chunk, which starts at `offset` of its text, if they are remembered.
  bool recall(uint64_t key, uint32_t offset, Words& words) const;

  // The chunk's words are those of `words` from `first` on. They are not kept if they are many or long.
  void remember(uint64_t key, uint32_t offset, uint32_t end, const Words& words, size_t first);

 private:
  static constexpr size_t kEntries = size_t{1} << 15;
  static constexpr size_t kMostWords = 4;

  struct SmallWord {
    uint32_t id;  // For an unknown word, the size of its spelling.
    uint8_t begin;
    uint8_t end;
    Match match;
    bool single;
  };

  struct alignas(64) Entry {
    uint64_t key;
    SmallWord words[kMostWords];
    uint8_t count;
    char spellings[23];
  };

  Table<Entry> entries_;  // Empty until there has been enough text to be worth it.
  size_t offered_ = 0;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_CHUNK_MEMO_H_
