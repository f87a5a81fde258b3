#ifndef SEEMLY_RECORDS_JSON_STRING_H_
#define SEEMLY_RECORDS_JSON_STRING_H_

#include <string>
#include <string_view>

#include "records/value.h"

namespace seemly::records {

// Appends the text as a JSON string, which is valid whatever the bytes: what is not UTF-8 becomes U+FFFD.
void append_json_string(std::string_view text, std::string& out);

// The same, spelling each character as the string `original` did, so that a change to a text touches no other bytes.
void append_json_string_like(const Value& original, std::string_view text, std::string& out);

// Cutting a message short often leaves half of an emoji's surrogate pair in its JSON. Those become U+FFFD.
std::string without_lone_surrogates(std::string_view json);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_JSON_STRING_H_
