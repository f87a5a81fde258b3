#ifndef SEEMLY_TEXT_TOKENIZER_H_
#define SEEMLY_TEXT_TOKENIZER_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/chunk_memo.h"
#include "text/lexicon.h"
#include "text/spaced_letters.h"
#include "text/word_reader.h"
#include "text/words.h"

namespace seemly::text {

// Turns texts into words, for training and scoring alike. Any bytes are safe. Punctuation is dropped.
// It holds only working memory: keep one for each thread, and use it with any lexicon.
class Tokenizer {
 public:
  static constexpr size_t kLargestBatch = size_t{1} << 30;  // Bytes; offsets are 32 bits wide.

  // Replaces `words`. With an empty lexicon every word is unknown, which is how a vocabulary is gathered.
  void tokenize(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts, Words& words);

 private:
  // A chunk that the lexicon lacks, with the punctuation that was left off it.
  struct Run {
    uint64_t key;  // In the memo.
    uint32_t chunk;
    uint32_t begin;  // In the joined texts.
    uint32_t end;
  };

  size_t cut_into_chunks(std::span<const std::string_view> texts);
  size_t look_up(const Lexicon& lexicon, size_t count);
  void find_runs(uint64_t salt, size_t absent);
  size_t read_quickly(uint32_t base, uint32_t stop, size_t chunk, Word* words, size_t& singles) const;
  size_t read_slowly(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t base, const Run& run,
                     Words& words);

  std::vector<char> joined_;  // The texts, with a space after each.
  std::vector<char> lowered_;
  std::vector<uint32_t> edges_;
  std::vector<uint32_t> ids_;  // By chunk, like the next.
  std::vector<uint64_t> hashes_;
  std::vector<uint32_t> absent_;  // Chunks.
  std::vector<uint32_t> unsure_;
  std::vector<Run> runs_;
  ChunkMemo memo_;
  WordReader reader_;
  LetterJoiner joiner_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_TOKENIZER_H_
