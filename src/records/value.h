#ifndef SEEMLY_RECORDS_VALUE_H_
#define SEEMLY_RECORDS_VALUE_H_

#include <string_view>

namespace seemly::records {

// One field of one record.
struct Value {
  enum class Kind {
    kMissing,
    kString,  // Every cell of a table is one.
    kNull,
    kLiteral,    // A number, true or false.
    kContainer,  // An object or an array.
    kTurns,      // A container that is read as one text: see turns.h.
  };

  Kind kind = Kind::kMissing;
  std::string_view text = {};  // A string's or the turns' contents; empty for null; otherwise the same as `raw`.
  std::string_view raw = {};   // The part of the record that holds it.
};

// The fault of a record whose text is a Kind::kContainer.
inline constexpr std::string_view kTextIsContainer =
    "the text is a JSON object or array with no key such as text or content; give --column the path to a "
    "string inside it";

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_VALUE_H_
