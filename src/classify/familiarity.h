#ifndef SEEMLY_CLASSIFY_FAMILIARITY_H_
#define SEEMLY_CLASSIFY_FAMILIARITY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "text/words.h"

namespace seemly {

// Weighs whether a text is in the language that a model was trained on, from how common its words were there.
class Familiarity {
 public:
  explicit Familiarity(const text::Lexicon& lexicon);

  // Sums over the parts of a text.
  int64_t evidence(const text::Words& words, std::span<const text::Word> some) const;

  static bool unfamiliar(int64_t evidence);

  // The same for each of a batch of short texts, and quicker.
  void find_unfamiliar(const text::Words& words, uint8_t* verdicts) const;

 private:
  std::vector<int8_t> of_word_;  // By id, and last the lowest weight that any word has.
};

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_FAMILIARITY_H_
