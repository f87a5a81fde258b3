#ifndef SEEMLY_TEXT_RESPELLER_H_
#define SEEMLY_TEXT_RESPELLER_H_

#include <string>
#include <vector>

#include "text/characters.h"
#include "text/lexicon.h"
#include "text/segmentation.h"
#include "text/words.h"

namespace seemly::text {

// Decides which disguises to try on a spelling that the lexicon lacks, and in what order. One for each thread.
class Respeller {
 public:
  // Appends the known words that the characters stand for, and returns whether there were any.
  // `run_together` says that several words are to be expected, as in a hashtag.
  bool add_words(const Lexicon& lexicon, Characters characters, bool run_together, std::vector<Word>& words);

  // The one known word that the characters stand for, or Lexicon::kAbsent.
  uint32_t find_word(const Lexicon& lexicon, Characters characters);

  // The characters of the last call in ASCII look-alikes; empty if some letter has none.
  const std::string& ascii() const { return ascii_; }

 private:
  struct Shape {
    size_t letters = 0;
    size_t capitals = 0;
    size_t digits = 0;
    size_t masks = 0;
    size_t signs = 0;  // Masks included; apostrophes not.
    bool latin = false;
    bool name = false;  // One capital, at the start.
  };

  bool transcribe(Characters characters);
  uint32_t find_ascii(const Lexicon& lexicon) const;
  uint32_t find_masked(const Lexicon& lexicon) const;
  bool find_humps(const Lexicon& lexicon, Characters characters);
  std::span<const Segmenter::Piece> find_pieces(const Lexicon& lexicon, Characters characters, bool run_together);

  std::string ascii_;
  std::vector<uint32_t> sources_;  // For each of `ascii_`, its place among the characters; then their number.
  Shape shape_;
  std::string deciphered_;
  std::vector<Segmenter::Piece> humps_;
  Segmenter segmenter_;
};

// Whether the characters are capitalised like a name.
bool looks_like_name(Characters characters);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_RESPELLER_H_
