#include "text/tokenizer.h"

#include <algorithm>
#include <array>

#include "seemly/error.h"
#include "text/chunks.h"

namespace seemly::text {
namespace {

constexpr std::array<uint8_t, 256> table_of(std::string_view members) {
  std::array<uint8_t, 256> table{};
  for (const char member : members) table[member] = 1;
  return table;
}

// The WordReader drops these too.
constexpr std::array<uint8_t, 256> kOpens = table_of("(\"#");
constexpr std::array<uint8_t, 256> kCloses = table_of(".,!?:;\")");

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
  size_t run = 0;
  size_t longest = 0;
  for (const Word& word : words) {
    run = (run + 1) * word.single;
    longest = std::max(longest, run);
  }
  return longest >= LetterJoiner::kShortestRun;
}

}  // namespace

// Free of branches that depend on the text, and done for the whole batch so that the prefetches have time.
size_t Tokenizer::find_candidates(const Lexicon& lexicon, std::span<const std::string_view> texts) {
  size_t size = 0;
  for (const std::string_view text : texts) size += text.size() + 1;
  if (size > kLargestBatch) throw Error("the text is over the limit of 1 GiB");
  const size_t padded_size = (size / kChunkBlock + 1) * kChunkBlock;
  make_room(lowered_, padded_size + kShortWord);
  make_room(edges_, padded_size + kChunkBlock);
  char* next = lowered_.data();
  for (const std::string_view text : texts) {
    next = std::copy(text.begin(), text.end(), next);
    *next++ = ' ';
  }
  std::fill(next, lowered_.data() + padded_size, ' ');

  const size_t count = find_chunks(lowered_.data(), padded_size, edges_.data());
  make_room(candidates_, count + 1);
  const auto* bytes = reinterpret_cast<const uint8_t*>(lowered_.data());
  for (size_t i = 0; i < count; ++i) {
    uint32_t begin = edges_[2 * i];
    uint32_t end = edges_[2 * i + 1];
    begin += kOpens[bytes[begin]] & (begin + 1 < end);
    end -= kCloses[bytes[end - 1]] & (begin + 1 < end);
    end -= kCloses[bytes[end - 1]] & (begin + 1 < end);
    const uint64_t key = hash_padded(lowered_.data() + begin, std::min<size_t>(end - begin, kShortWord));
    lexicon.index().prefetch(key);
    candidates_[i] = {key, begin, end - begin, 0};
  }
  edges_[2 * count] = candidates_[count].begin = padded_size;
  return count;
}

// Also starts to fetch the memo's entries for the chunks that are not known words.
void Tokenizer::look_up(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts,
                        size_t count) {
  const HashIndex& index = lexicon.index();
  const uint64_t salt = (2 * lexicon.identity() + static_cast<int>(disguises)) * kGoldenRatio;
  const std::string_view* text = texts.data();
  size_t base = 0;
  for (size_t chunk = 0; chunk < count; ++chunk) {
    Candidate& candidate = candidates_[chunk];
    candidate.id = candidate.size <= kShortWord ? index.find(candidate.hash) : Lexicon::kAbsent;
    if (candidate.id != Lexicon::kAbsent) continue;
    while (candidate.begin > base + text->size()) base += text++->size() + 1;
    candidate.hash = salt + hash(text->substr(edges_[2 * chunk] - base, edges_[2 * chunk + 1] - edges_[2 * chunk]));
    memo_.prefetch(candidate.hash);
  }
}

// Returns the next chunk to read.
size_t Tokenizer::read_slowly(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t base,
                              size_t chunk, Words& words) {
  const uint32_t begin = edges_[2 * chunk] - base;
  const uint32_t end = edges_[2 * chunk + 1] - base;
  const uint64_t key = candidates_[chunk].hash;
  if (memo_.recall(key, begin, words)) return chunk + 1;
  const size_t first = words.all.size();
  uint32_t stop = base + reader_.read(lexicon, disguises, text, begin, end, words);
  memo_.remember(key, text.substr(begin, end - begin), begin, words, first);

  // A tag may hold spaces, so the reader may have passed the end of this chunk, and stopped inside another.
  for (++chunk; edges_[2 * chunk] < stop; ++chunk) {
    stop = base + reader_.read(lexicon, disguises, text, stop - base, edges_[2 * chunk + 1] - base, words);
  }
  return chunk;
}

// Adds words for as long as the chunks are known ones, and returns the first that is not.
size_t Tokenizer::read_quickly(uint32_t base, uint32_t text_end, size_t chunk, Words& words) const {
  const Candidate* candidate = &candidates_[chunk];
  for (; candidate->begin < text_end && candidate->id != Lexicon::kAbsent; ++candidate) {
    // Field by field: building a Word and copying it stalls the processor.
    Word& word = words.all.emplace_back();
    word.begin = candidate->begin - base;
    word.end = word.begin + candidate->size;
    word.id = candidate->id;
    word.single = candidate->size == kSingleSize[static_cast<uint8_t>(lowered_[candidate->begin])];
  }
  return candidate - candidates_.data();
}

void Tokenizer::tokenize(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts,
                         Words& words) {
  look_up(lexicon, disguises, texts, find_candidates(lexicon, texts));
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
      if (candidates_[chunk].begin >= text_end) break;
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
