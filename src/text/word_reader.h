#ifndef SEEMLY_TEXT_WORD_READER_H_
#define SEEMLY_TEXT_WORD_READER_H_

#include <string>
#include <string_view>
#include <vector>

#include "text/characters.h"
#include "text/lexicon.h"
#include "text/respeller.h"
#include "text/words.h"

namespace seemly::text {

// Whether spellings that the lexicon lacks are searched for disguised and run-together words.
enum class Disguises : bool { kKeep, kUndo };

// Reads words a character at a time. This defines what a word is; the Tokenizer only takes a short cut for
// words that stand alone and are known. One for each thread.
class WordReader {
 public:
  // Appends the words from `begin` to the first space at or after `end`, and returns where it stopped.
  uint32_t read(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t begin, uint32_t end,
                Words& words);

  // Whether the last call met a bracket. Whether one opens a tag depends on what follows, past the next space.
  bool met_bracket() const { return met_bracket_; }

 private:
  uint32_t read_to_space(std::string_view text, uint32_t position);
  void add_prose_of_tag(std::string_view text, uint32_t position);
  bool hides_sensitive_word(std::string_view link);
  void join_links(std::string_view text);
  void add_all();
  size_t add_mention(Characters characters);
  size_t add_from_word(Characters characters);
  void add_compound(Characters characters, bool hashtag);
  bool add_if_one_word(Characters compound, bool only_sensitive);
  bool add_if_contraction(Characters compound);
  void add_atom(Characters atom, bool hashtag);
  void add_parts_between_signs(Characters atom);
  void add(Characters characters, std::string_view spelling);
  void add(Characters characters, std::string_view spelling, uint32_t id, bool name);

  // Those of the call in progress.
  const Lexicon* lexicon_ = nullptr;
  bool undo_ = false;
  Words* words_ = nullptr;
  bool met_bracket_ = false;

  std::vector<Character> room_;      // It only grows.
  std::span<Character> characters_;  // Those in `room_`, up to a space.
  bool any_solitary_ = false;
  std::vector<Character> joined_;
  std::string spelling_;
  Transcript transcript_;
  Respeller respeller_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_WORD_READER_H_
