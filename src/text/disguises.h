// Finds the known word behind a spelling that the lexicon lacks. A reading is accepted only if it is a sought
// word, so an innocent spelling is never turned into something that nobody wrote.
// Spellings are lower-case ASCII, and every function returns an id or Lexicon::kAbsent.
#ifndef SEEMLY_TEXT_DISGUISES_H_
#define SEEMLY_TEXT_DISGUISES_H_

#include <cstdint>
#include <string_view>

#include "text/lexicon.h"

namespace seemly::text {

// The letter that a digit or sign stands for in leetspeak; any other character is returned as it is.
char leet_letter(char c);

// "stuuupid". Letters that are only doubled count when `doubles_too` is set, since names double letters.
uint32_t unstretch(const Lexicon& lexicon, std::string_view spelling, bool doubles_too);

// "1d10t", "$tup!d", also when stretched.
uint32_t unleet(const Lexicon& lexicon, std::string_view spelling);

// "st*p*d": every character that is not a letter, a digit or an apostrophe stands for one letter.
// Without `everyday_too`, only a sensitive word is accepted.
uint32_t unmask(const Lexicon& lexicon, std::string_view spelling, bool everyday_too);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_DISGUISES_H_
