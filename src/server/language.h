#ifndef SEEMLY_SERVER_LANGUAGE_H_
#define SEEMLY_SERVER_LANGUAGE_H_

#include <string_view>

namespace seemly::server {

// The text's language as an ISO 639 code. It is `usual` unless there is no real doubt: a wrong answer fails a request,
// and detectors are often wrong about short or misspelt text. So the model must find it `unfamiliar` too. The text is
// UTF-8.
std::string_view detect_language(std::string_view text, bool unfamiliar, std::string_view usual);

// Whether two tags such as en-GB and EN name the same language.
bool same_language(std::string_view a, std::string_view b);

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_LANGUAGE_H_
