#ifndef SEEMLY_TEXT_RESPELLER_H_
#define SEEMLY_TEXT_RESPELLER_H_

#include <string>
#include <vector>

#include "text/lexicon.h"
#include "text/segmentation.h"
#include "text/transcript.h"
#include "text/words.h"

namespace seemly::text {

// Decides which disguises to try on a spelling that the lexicon lacks, and in what order. One for each thread.
class Respeller {
 public:
  // Appends the known words that the characters stand for, and returns whether there were any.
  // `run_together` says that several words are to be expected, as in a hashtag.
  bool add_words(const Lexicon& lexicon, const Transcript& word, bool run_together, WordList& words);

  // The one known word that the characters stand for, or Lexicon::kAbsent.
  static uint32_t find_word(const Lexicon& lexicon, const Transcript& word);

 private:
  bool find_humps(const Lexicon& lexicon, const Transcript& word);
  std::span<const Segmenter::Piece> find_pieces(const Lexicon& lexicon, const Transcript& word, bool run_together);

  std::string deciphered_;
  std::vector<Segmenter::Piece> humps_;
  Segmenter segmenter_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_RESPELLER_H_
