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
  make_room(lowered_, padded_size + Lexicon::kShortWord);
  make_room(edges_, padded_size + kChunkBlock);
  char* next = lowered_.data();
  for (const std::string_view text : texts) {
    next = std::copy(text.begin(), text.end(), next);
    *next++ = ' ';
  }
  std::fill(next, lowered_.data() + padded_size, ' ');

  const size_t count = find_chunks(lowered_.data(), padded_size, edges_.data());
  make_room(candidates_, count);
  const auto* bytes = reinterpret_cast<const uint8_t*>(lowered_.data());
  for (size_t i = 0; i < count; ++i) {
    uint32_t begin = edges_[2 * i];
    uint32_t end = edges_[2 * i + 1];
    begin += kOpens[bytes[begin]] & (begin + 1 < end);
    end -= kCloses[bytes[end - 1]] & (begin + 1 < end);
    end -= kCloses[bytes[end - 1]] & (begin + 1 < end);
    const uint64_t hash =
        Lexicon::hash_padded(lowered_.data() + begin, std::min<size_t>(end - begin, Lexicon::kShortWord));
    lexicon.prefetch(hash);
    candidates_[i] = {hash, begin, end - begin};
  }
  edges_[2 * count] = padded_size;
  return count;
}

void Tokenizer::tokenize(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts,
                         Words& words) {
  words.all.clear();
  words.all.reserve(find_candidates(lexicon, texts));
  words.spellings.clear();
  words.text_starts.assign(1, 0);

  size_t chunk = 0;
  uint32_t base = 0;
  for (const std::string_view text : texts) {
    const size_t first = words.all.size();
    const uint32_t text_end = base + text.size();
    while (edges_[2 * chunk] < text_end) {
      const Candidate& candidate = candidates_[chunk];
      const uint32_t id = lexicon.find_hash(candidate.hash);
      if (id != Lexicon::kAbsent && candidate.size <= Lexicon::kShortWord) [[likely]] {
        const uint32_t begin = candidate.begin - base;
        words.all.push_back({begin, begin + candidate.size, id, Match::kExact,
                             candidate.size == kSingleSize[static_cast<uint8_t>(lowered_[candidate.begin])]});
        ++chunk;
        continue;
      }
      // A tag may hold spaces, so the reader may pass the end of this chunk.
      const uint32_t stop =
          reader_.read(lexicon, disguises, text, edges_[2 * chunk] - base, edges_[2 * chunk + 1] - base, words);
      while (edges_[2 * chunk] < text_end && edges_[2 * chunk + 1] <= base + stop) ++chunk;
      if (edges_[2 * chunk] < base + stop) {
        edges_[2 * chunk] = base + stop;
        candidates_[chunk].size = Lexicon::kShortWord + 1;
      }
    }
    if (disguises == Disguises::kUndo && has_run_of_singles(std::span(words.all).subspan(first))) {
      joiner_.join(lexicon, text, first, words.all);
    }
    words.text_starts.push_back(words.all.size());
    base = text_end + 1;
  }
}

}  // namespace seemly::text
