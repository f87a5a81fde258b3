#ifndef SEEMLY_TEXT_SPACED_LETTERS_H_
#define SEEMLY_TEXT_SPACED_LETTERS_H_

#include <span>
#include <string_view>
#include <vector>

#include "text/characters.h"
#include "text/respeller.h"
#include "text/words.h"

namespace seemly::text {

// Reads "i d i o t" and "i.d.i.o.t" as the word that they spell. One for each thread.
class LetterJoiner {
 public:
  static constexpr size_t kShortestRun = 3;

  // Rewrites the words of `text`, which are those of `words` from `first` on.
  void join(const Lexicon& lexicon, std::string_view text, size_t first, WordList& words);

 private:
  void add_run(const Lexicon& lexicon, std::string_view text, std::span<const Word> run, WordList& words);
  bool add_spelt(const Lexicon& lexicon, std::string_view text, std::span<const Word> letters, bool with_signs,
                 WordList& words);

  WordList original_;
  std::vector<size_t> gaps_;
  std::vector<Character> characters_;
  Transcript transcript_;
  Respeller respeller_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_SPACED_LETTERS_H_
