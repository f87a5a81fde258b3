// A text that comes in several strings of a JSON array or object, as a conversation's turns do. They are the strings
// under a usual name for text, at any depth, and those of an array that has nothing else.
#ifndef SEEMLY_RECORDS_TURNS_H_
#define SEEMLY_RECORDS_TURNS_H_

#include <optional>
#include <string>
#include <string_view>

#include "records/json.h"

namespace seemly::records {

// The turns with a line break between each two. Nothing if the container has values, but no place for a text.
std::optional<std::string> join_turns(std::string_view container, JsonParser& parser);

// The container with its turns taken from `text`. Throws Error unless that has the line breaks of the joined turns.
std::string replace_turns(std::string_view container, std::string_view text);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_TURNS_H_
