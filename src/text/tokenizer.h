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
  size_t cut_into_chunks(std::span<const std::string_view> texts);
  void look_up(const Lexicon& lexicon, Disguises disguises, std::span<const std::string_view> texts);
  size_t read_quickly(uint32_t base, uint32_t text_end, size_t chunk, Words& words) const;
  size_t read_slowly(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t base, size_t chunk,
                     Words& words);

  std::vector<char> lowered_;  // The texts, with a space after each.
  std::vector<uint32_t> edges_;
  std::vector<uint32_t> ids_;   // By chunk, like the next.
  std::vector<uint64_t> keys_;  // In the lexicon; for a chunk that is not there, in the memo.
  ChunkMemo memo_;
  WordReader reader_;
  LetterJoiner joiner_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_TOKENIZER_H_
