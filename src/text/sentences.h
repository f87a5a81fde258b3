#ifndef SEEMLY_TEXT_SENTENCES_H_
#define SEEMLY_TEXT_SENTENCES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/words.h"

namespace seemly::text {

// Where the sentence that starts at `begin` ends: after its closing punctuation, at a line break, or at the end
// of the text. White space after it is not included.
size_t sentence_end(std::string_view text, size_t begin);

// The sentences, as views of `text` without the white space around them.
std::vector<std::string_view> split_sentences(std::string_view text);

// The longest start of `text` within `limit` bytes that ends with a sentence; failing that, with a word or a
// character. Long text is worked through in such passages, so that memory stays flat.
std::string_view first_passage(std::string_view text, size_t limit);

// Words that are scored together, as places in a list of words.
struct Window {
  uint32_t begin;
  uint32_t end;
};

// A text of up to this many words is one window. A longer one has a window for each sentence, so that its
// length neither dilutes abuse nor lets harmless sentences add up to some.
inline constexpr size_t kWindowWords = 64;

// Appends at least one window, with `offset` added to its places. A sentence that is too long gets several,
// which overlap. `whole` says whether `text` is a whole text, not a passage.
void add_windows(std::string_view text, std::span<const Word> words, bool whole, uint32_t offset,
                 std::vector<Window>& windows);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_SENTENCES_H_
