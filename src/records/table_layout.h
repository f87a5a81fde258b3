#ifndef SEEMLY_RECORDS_TABLE_LAYOUT_H_
#define SEEMLY_RECORDS_TABLE_LAYOUT_H_

#include <string_view>

#include "records/layout.h"
#include "records/options.h"

namespace seemly::records {

// Finds a table's separator, quoting, title rows, header and columns from its first bytes, which are all of it if
// `last`. The layout's format and line ends must be set. Gives the offset of the first row of data.
size_t find_table_layout(std::string_view sample, bool last, const ReadOptions& options, Layout& layout);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_TABLE_LAYOUT_H_
