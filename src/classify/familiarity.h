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

  // Makes running[i] the evidence of the first i words. That of a text is the sum over its parts.
  void weigh(const text::Words& words, std::vector<int32_t>& running) const;

  static bool unfamiliar(int64_t evidence);

 private:
  std::vector<int8_t> of_word_;  // Then a zero, for disguised words.
};

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_FAMILIARITY_H_
