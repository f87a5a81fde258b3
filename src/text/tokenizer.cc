#include "text/tokenizer.h"

#include <algorithm>
#include <array>

#include "seemly/error.h"
#include "text/chunks.h"

namespace seemly::text {
namespace {

// By its first byte, the size of a word that is one letter of an alphabet. Those lie below U+0800.
constexpr std::array<uint8_t, 256> kSingleSize = [] {
  std::array<uint8_t, 256> table{};
  for (size_t byte = 0; byte < 0xE0; ++byte) table[byte] = byte < 0x80 ? 1 : 2;
  return table;
}();

// Unlike resize(), never fills the same memory twice.
template <typename T>
void make_room(std::vector<T>& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(size);
}

bool has_run_of_singles(std::span<const Word> words) {
  static_assert(LetterJoiner::kShortestRun == 3);
  for (size_t i = 2; i < words.size(); i += 3) {
    if (!words[i].single) continue;
    const auto single = [&](size_t place) { return place < words.size() && words[place].single; };
    if (single(i - 1) ? single(i - 2) || single(i + 1) : single(i + 1) && single(i + 2)) return true;
  }
  return false;
}

}  // namespace

size_t Tokenizer::cut_into_chunks(std::span<const std::string_view> texts) {
  size_t size = 0;
  for (const std::string_view text : texts) size += text.size() + 1;
  if (size > kLargestBatch) throw Error("the text is over the limit of 1 GiB");
  const size_t padded_size = (size / kChunkBlock + 1) * kChunkBlock;
  make_room(joined_, padded_size + kChunkBlock);
  make_room(lowered_, padded_size + kChunkBlock);
  make_room(edges_, padded_size + kChunkBlock);
  char* next = joined_.data();
  for (const std::string_view text : texts) {
    next = std::copy(text.begin(), text.end(), next);
    *next++ = ' ';
  }
  std::fill(next, joined_.data() + padded_size, ' ');
  const size_t count = find_chunks(joined_.data(), padded_size, lowered_.data(), edges_.data());
  edges_[2 * count] = padded_size;
  return count;
}

// Returns how many chunks are absent. Each pass covers the whole batch without a branch, so that what one pass
// prefetches has arrived for the next.
size_t Tokenizer::look_up(const Lexicon& lexicon, size_t count) {
  make_room(hashes_, count);
  make_room(ids_, count);
  make_room(absent_, count);
  make_room(unsure_, count);
  const HashIndex::View index = lexicon.index().view();
  const char* lowered = lowered_.data();
  const uint32_t* edges = edges_.data();
  uint64_t* hashes = hashes_.data();
  uint32_t* ids = ids_.data();
  uint32_t* absent = absent_.data();
  uint32_t* unsure = unsure_.data();
  for (size_t chunk = 0; chunk < count; ++chunk) {
    const size_t size = edges[2 * chunk + 1] - edges[2 * chunk];
    hashes[chunk] = hash_padded(lowered + edges[2 * chunk], size);
    index.prefetch(hashes[chunk]);
  }
  size_t missed = 0;
  for (size_t chunk = 0; chunk < count; ++chunk) {
    const uint32_t id = ids[chunk] = index.glance(hashes[chunk]);
    absent[missed] = chunk;
    missed += id == Lexicon::kAbsent;
  }
  size_t doubts = 0;
  for (const uint32_t chunk : std::span(absent, missed)) {
    unsure[doubts] = chunk;
    doubts += index.glance_may_miss(hashes[chunk]);
  }
  for (const uint32_t chunk : std::span(unsure, doubts)) ids[chunk] = index.find(hashes[chunk]);
  size_t kept = 0;
  for (const uint32_t chunk : std::span(absent, missed)) {
    absent[kept] = chunk;
    kept += ids[chunk] == Lexicon::kAbsent;
  }
  return kept;
}

// The punctuation around a chunk may be part of an entity or a hashtag.
void Tokenizer::find_runs(uint64_t salt, size_t absent) {
  make_room(runs_, absent + 1);
  const char* joined = joined_.data();
  for (size_t i = 0; i < absent; ++i) {
    const uint32_t chunk = absent_[i];
    uint32_t begin = edges_[2 * chunk];
    uint32_t end = edges_[2 * chunk + 1];
    begin -= begin > 0 && !is_space(joined[begin - 1]);
    for (size_t closer = 0; closer < kMostClosers; ++closer) end += !is_space(joined[end]);
    const size_t size = end - begin;
    const uint64_t key = size <= kShortWord ? hash_padded(joined + begin, size) : hash({joined + begin, size});
    runs_[i] = {salt + key, chunk, begin, end};
    memo_.prefetch(runs_[i].key);
  }
}

// Returns the next chunk to read.
size_t Tokenizer::read_slowly(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t base,
                              const Run& run, Words& words) {
  size_t chunk = run.chunk + 1;
  const uint32_t begin = run.begin - base;
  const uint32_t end = run.end - base;
  if (memo_.recall(run.key, begin, words)) return chunk;
  const size_t first = words.all.size();
  uint32_t stop = base + reader_.read(lexicon, disguises, text, begin, end, words);
  if (!reader_.met_bracket()) memo_.remember(run.key, begin, end, words, first);

  // A tag may hold spaces, so the reader may have passed the end of this chunk, and stopped inside another.
  for (; edges_[2 * chunk] < stop; ++chunk) {
    stop = base + reader_.read(lexicon, disguises, text, stop - base, edges_[2 * chunk + 1] - base, words);
  }
  return chunk;
}

// Writes the words of known chunks that begin before `stop`, and returns how many.
inline size_t Tokenizer::read_quickly(uint32_t base, uint32_t stop, size_t chunk, Word* words, size_t& singles) const {
  const auto* lowered = reinterpret_cast<const uint8_t*>(lowered_.data());
  const uint32_t* edges = &edges_[2 * chunk];
  const uint32_t* ids = ids_.data() + chunk;
  size_t count = 0;
  for (; edges[2 * count] < stop; ++count) {
    const uint32_t begin = edges[2 * count];
    const uint32_t end = edges[2 * count + 1];
    const bool single = end - begin == kSingleSize[lowered[begin]];
    words[count] = {begin - base, end - base, ids[count], Match::kExact, single};
    singles += single;
  }
  return count;
}

void Tokenizer::tokenize(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts,
                         Words& words) {
  const size_t count = cut_into_chunks(texts);
  const size_t absent = look_up(lexicon, count);
  find_runs((2 * lexicon.identity() + static_cast<int>(disguises)) * kGoldenRatio, absent);
  runs_[absent].chunk = count;
  words.all.clear();
  words.spellings.clear();
  words.text_starts.assign(1, 0);

  size_t chunk = 0;
  uint32_t base = 0;
  const Run* run = runs_.data();
  for (const std::string_view text : texts) {
    const size_t first = words.all.size();
    const uint32_t text_end = base + text.size();
    size_t singles = 0;  // At most.
    for (;;) {
      const size_t size = words.all.size();
      words.all.resize(size + run->chunk - chunk);
      const size_t known =
          read_quickly(base, std::min(text_end, edges_[2 * run->chunk]), chunk, words.all.data() + size, singles);
      words.all.resize(size + known);
      chunk += known;
      if (edges_[2 * chunk] >= text_end) break;
      chunk = read_slowly(lexicon, disguises, text, base, *run, words);
      singles += words.all.size() - size - known;
      while (run->chunk < chunk) ++run;
    }
    if (disguises == Disguises::kUndo && singles >= LetterJoiner::kShortestRun &&
        has_run_of_singles(std::span(words.all).subspan(first))) {
      joiner_.join(lexicon, text, first, words.all);
    }
    words.text_starts.push_back(words.all.size());
    base = text_end + 1;
  }
}

}  // namespace seemly::text
