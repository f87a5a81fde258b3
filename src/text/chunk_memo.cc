#include "text/chunk_memo.h"

#include <limits>

namespace seemly::text {
namespace {

constexpr size_t kChunksBeforeStarting = 2000;

}  // namespace

bool ChunkMemo::recall(uint64_t key, uint32_t offset, Words& words) const {
  if (entries_.empty()) return false;
  const Entry& entry = entries_[key % kEntries];
  if (entry.key != key) return false;
  const char* spelling = entry.spellings;
  for (const SmallWord& small : std::span(entry.words, entry.count)) {
    Word word{offset + small.begin, offset + small.end, small.id, small.match, small.single};
    if (!word.known()) {
      word.id = words.add_spelling({spelling, small.id});
      spelling += small.id;
    }
    words.all.push_back(word);
  }
  return true;
}

void ChunkMemo::remember(uint64_t key, uint32_t offset, uint32_t end, const Words& words, size_t first) {
  if (entries_.empty()) {
    if (++offered_ < kChunksBeforeStarting) return;
    entries_.resize(kEntries, {});
  }
  if (words.all.size() - first > kMostWords || end - offset > std::numeric_limits<uint8_t>::max()) return;
  Entry entry{key, {}, 0, {}};
  size_t used = 0;
  for (const Word& word : std::span(words.all).subspan(first)) {
    SmallWord& small = entry.words[entry.count++];
    small = {word.id, static_cast<uint8_t>(word.begin - offset), static_cast<uint8_t>(word.end - offset), word.match,
             word.single};
    if (word.known()) continue;
    const std::string_view spelling = words.unknown_spelling(word);
    if (used + spelling.size() > sizeof entry.spellings) return;
    used += small.id = spelling.copy(entry.spellings + used, spelling.size());
  }
  entries_[key % kEntries] = entry;
}

}  // namespace seemly::text
