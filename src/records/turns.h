// A text that comes in several strings of a JSON array or object, as a conversation's turns do. They are the strings
// under a usual name for text, at any depth, and those of an array that has nothing else.
#ifndef SEEMLY_RECORDS_TURNS_H_
#define SEEMLY_RECORDS_TURNS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/json.h"
#include "records/layout.h"

namespace seemly::records {

// Whether a string at this dotted path is a turn.
bool is_turn(std::string_view path);

// Whether an array under this key is a conversation, or one message in parts.
bool names_conversation(std::string_view key);

// Whether the array at this path may be a mere addition, as hashtags are, to prose in one of these columns.
bool may_be_side_array(std::string_view path, const std::vector<Column>& columns);

// The turns with a line break between each two. Nothing if the container has values, but no place for a text.
std::optional<std::string> join_turns(std::string_view container, JsonParser& parser);

// The container with its turns taken from `text`. Throws Error unless that has the line breaks of the joined turns.
std::string replace_turns(std::string_view container, std::string_view text);

// If the array's turns spell out the old text, as Telegram's text_entities do, the array with the new one instead.
std::optional<std::string> replace_copy(std::string_view array, const Value& old, std::string_view text);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_TURNS_H_
