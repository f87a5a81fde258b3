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

// A chunk with the punctuation that was left off it, which may be part of an entity or a hashtag.
std::string_view whole_run(std::string_view text, size_t begin, size_t end) {
  while (begin > 0 && !is_space(text[begin - 1])) --begin;
  while (end < text.size() && !is_space(text[end])) ++end;
  return text.substr(begin, end - begin);
}

}  // namespace

size_t Tokenizer::cut_into_chunks(std::span<const std::string_view> texts) {
  size_t size = 0;
  for (const std::string_view text : texts) size += text.size() + 1;
  if (size > kLargestBatch) throw Error("the text is over the limit of 1 GiB");
  const size_t padded_size = (size / kChunkBlock + 1) * kChunkBlock;
  make_room(lowered_, padded_size + kChunkBlock);
  make_room(edges_, padded_size + kChunkBlock);
  char* next = lowered_.data();
  for (const std::string_view text : texts) {
    next = std::copy(text.begin(), text.end(), next);
    *next++ = ' ';
  }
  std::fill(next, lowered_.data() + padded_size, ' ');
  const size_t count = find_chunks(lowered_.data(), padded_size, edges_.data());
  edges_[2 * count] = padded_size;
  return count;
}

// Each pass covers the whole batch, so that what one pass prefetches has arrived for the next.
void Tokenizer::look_up(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts) {
  const size_t count = cut_into_chunks(texts);
  make_room(keys_, count);
  make_room(ids_, count + 1);
  const HashIndex::View index = lexicon.index().view();
  const char* lowered = lowered_.data();
  const uint32_t* edges = edges_.data();
  uint64_t* keys = keys_.data();
  uint32_t* ids = ids_.data();
  for (size_t chunk = 0; chunk < count; ++chunk) {
    const size_t size = edges[2 * chunk + 1] - edges[2 * chunk];
    const char* letters = lowered + edges[2 * chunk];
    keys[chunk] = size <= kShortWord ? hash_padded(letters, size) : 0;
    index.prefetch(keys[chunk]);
  }

  const uint64_t salt = (2 * lexicon.identity() + static_cast<int>(disguises)) * kGoldenRatio;
  const std::string_view* text = texts.data();
  size_t base = 0;
  for (size_t chunk = 0; chunk < count; ++chunk) {
    ids[chunk] = index.find(keys[chunk]);
    if (ids[chunk] != Lexicon::kAbsent) [[likely]]
      continue;
    while (edges[2 * chunk] > base + text->size()) base += text++->size() + 1;
    keys[chunk] = salt + hash(whole_run(*text, edges[2 * chunk] - base, edges[2 * chunk + 1] - base));
    memo_.prefetch(keys[chunk]);
  }
}

// Returns the next chunk to read.
size_t Tokenizer::read_slowly(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t base,
                              size_t chunk, Words& words) {
  const std::string_view run = whole_run(text, edges_[2 * chunk] - base, edges_[2 * chunk + 1] - base);
  const uint32_t begin = run.data() - text.data();
  if (memo_.recall(keys_[chunk], begin, words)) return chunk + 1;
  const size_t first = words.all.size();
  uint32_t stop = base + reader_.read(lexicon, disguises, text, begin, begin + run.size(), words);
  memo_.remember(keys_[chunk], run, begin, words, first);

  // A tag may hold spaces, so the reader may have passed the end of this chunk, and stopped inside another.
  for (++chunk; edges_[2 * chunk] < stop; ++chunk) {
    stop = base + reader_.read(lexicon, disguises, text, stop - base, edges_[2 * chunk + 1] - base, words);
  }
  return chunk;
}

// Adds words for as long as the chunks are known ones, and returns the first that is not.
size_t Tokenizer::read_quickly(uint32_t base, uint32_t text_end, size_t chunk, Words& words) const {
  const auto* lowered = reinterpret_cast<const uint8_t*>(lowered_.data());
  const uint32_t* edges = edges_.data();
  const uint32_t* ids = ids_.data();
  for (; edges[2 * chunk] < text_end && ids[chunk] != Lexicon::kAbsent; ++chunk) {
    const uint32_t begin = edges[2 * chunk];
    const uint32_t end = edges[2 * chunk + 1];
    // Field by field: building a Word and copying it stalls the processor.
    Word& word = words.all.emplace_back();
    word.begin = begin - base;
    word.end = end - base;
    word.id = ids[chunk];
    word.single = end - begin == kSingleSize[lowered[begin]];
  }
  return chunk;
}

void Tokenizer::tokenize(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts,
                         Words& words) {
  look_up(lexicon, disguises, texts);
  words.all.clear();
  words.spellings.clear();
  words.text_starts.assign(1, 0);

  size_t chunk = 0;
  uint32_t base = 0;
  for (const std::string_view text : texts) {
    const size_t first = words.all.size();
    const uint32_t text_end = base + text.size();
    for (;;) {
      chunk = read_quickly(base, text_end, chunk, words);
      if (edges_[2 * chunk] >= text_end) break;
      chunk = read_slowly(lexicon, disguises, text, base, chunk, words);
    }
    if (disguises == Disguises::kUndo && has_run_of_singles(std::span(words.all).subspan(first))) {
      joiner_.join(lexicon, text, first, words.all);
    }
    words.text_starts.push_back(words.all.size());
    base = text_end + 1;
  }
}

}  // namespace seemly::text
