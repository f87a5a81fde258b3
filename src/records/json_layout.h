#ifndef SEEMLY_RECORDS_JSON_LAYOUT_H_
#define SEEMLY_RECORDS_JSON_LAYOUT_H_

#include <string_view>

#include "records/layout.h"

namespace seemly::records {

// Finds whether JSON has a record on each line, whatever the file's ending says, and which keys its first records have.
// A file of Format::kJson that is one object with no text of its own, as a chat export is, has its records in the
// array that holds the texts. `column` is the text's, or empty. Gives the offset at which to look for records.
// Block::kPadding bytes after the sample must be readable.
size_t find_json_layout(std::string_view sample, bool last, std::string_view column, Layout& layout);

// Throws Error unless the layout's wrapper and this end of it make one object, which has no other texts.
void check_wrapper(const Layout& layout, std::string_view end, std::string_view column);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_JSON_LAYOUT_H_
