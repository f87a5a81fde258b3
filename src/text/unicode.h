// What Unicode says about characters, through ICU.
#ifndef SEEMLY_TEXT_UNICODE_H_
#define SEEMLY_TEXT_UNICODE_H_

#include <string>

#include "text/characters.h"

namespace seemly::text {

Traits traits_of(char32_t code);

// Sets `spelling` to the characters' NFKC case-folded form, with every kind of apostrophe as '.
void fold(Characters characters, std::string& spelling);

// Whether a reader sees `next` as part of the same character as `previous`: an accent, a skin tone, or the
// rest of a joined emoji.
bool extends(const Character& previous, const Character& next);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_UNICODE_H_
