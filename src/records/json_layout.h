#ifndef SEEMLY_RECORDS_JSON_LAYOUT_H_
#define SEEMLY_RECORDS_JSON_LAYOUT_H_

#include <string_view>

#include "records/layout.h"

namespace seemly::records {

// Finds whether JSON has a record on each line, whatever the file's ending says, and which keys its first records have.
// Block::kPadding bytes after the sample must be readable.
void find_json_layout(std::string_view sample, bool last, Layout& layout);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_JSON_LAYOUT_H_
