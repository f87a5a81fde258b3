#ifndef SEEMLY_TRAIN_MISSPELL_H_
#define SEEMLY_TRAIN_MISSPELL_H_

#include <string>
#include <string_view>

#include "base/random.h"

namespace seemly::train {

// The word with a slip or a disguise of a kind that the tokenizer cannot always undo: letters swapped, dropped,
// doubled, added or written as they sound. Words that are short or not in ASCII
// come back as they are.
std::string misspell(std::string_view word, Random& random);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_MISSPELL_H_
