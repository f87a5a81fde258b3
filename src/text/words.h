#ifndef SEEMLY_TEXT_WORDS_H_
#define SEEMLY_TEXT_WORDS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/table.h"
#include "text/lexicon.h"

namespace seemly::text {

// What every mention, link and unknown number is read as. The first two are OLID's @USER and URL.
inline constexpr std::string_view kMentionWord = "@user";
inline constexpr std::string_view kLinkWord = "url";
inline constexpr std::string_view kNumberWord = "0";

// How a word was recognised. The first three are in the lexicon.
enum class Match : uint8_t {
  kExact,
  kRespelt,  // After undoing a disguise.
  kPiece,    // As one of several words that were run together.
  kUnknown,
  kUnknownName,  // Unknown, and capitalised like a name.
};

struct Word {
  uint32_t begin;  // Bytes of the original text.
  uint32_t end;
  uint32_t id;  // In the lexicon. An unknown word has its place among Words' spellings here.
  Match match;
  bool single;  // One letter or digit.

  bool known() const { return match <= Match::kPiece; }
};

using WordList = Table<Word>;  // It grows without clearing.

// The words of a batch of texts. Use one again to keep its memory.
struct Words {
  static constexpr size_t kLongestSpelling = 40;  // Bytes; an unknown word is known by this much of it.

  WordList all;
  std::vector<uint32_t> text_starts;  // Text i has all[text_starts[i]] up to all[text_starts[i + 1]].
  std::string spellings;              // Each after a byte that gives its length.

  std::span<const Word> of_text(size_t text) const {
    return {all.data() + text_starts[text], all.data() + text_starts[text + 1]};
  }

  std::string_view unknown_spelling(const Word& word) const {
    return {spellings.data() + word.id + 1, static_cast<size_t>(spellings[word.id])};
  }

  std::string_view spelling(const Word& word, const Lexicon& lexicon) const {
    return word.known() ? lexicon.word(word.id) : unknown_spelling(word);
  }

  // Returns the id for an unknown word.
  uint32_t add_spelling(std::string_view spelling) {
    const size_t id = spellings.size();
    spelling = spelling.substr(0, kLongestSpelling);
    spellings += static_cast<char>(spelling.size());
    spellings += spelling;
    return id;
  }
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_WORDS_H_
