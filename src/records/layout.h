#ifndef SEEMLY_RECORDS_LAYOUT_H_
#define SEEMLY_RECORDS_LAYOUT_H_

#include <cstddef>
#include <string>
#include <vector>

#include "records/format.h"

namespace seemly::records {

enum class Quoting {
  kCsv,   // As in RFC 4180.
  kWary,  // The same, but a quote is plain text wherever the rows make sense that way. For TSV.
  kNone,
};

struct Dialect {
  char separator = ',';
  Quoting quoting = Quoting::kCsv;
  bool bare_cr = false;  // Whether a CR alone ends a line. LF and CRLF always do.
  size_t width = 0;      // Cells in a row, or 0 if not known. With 1, a separator is plain text.
};

struct Column {
  std::string name;                      // In JSON, a path such as prompt.text.
  std::vector<std::string> sample = {};  // The start of its first few values that are not empty.
  bool nested = false;                   // Lies inside a JSON object or array below the record.
  bool container = false;                // Holds JSON objects or arrays.
};

// What the start of a file shows about the whole.
struct Layout {
  std::string name;  // For messages.
  Format format = Format::kLines;
  Dialect dialect;
  bool byte_order_mark = false;
  std::string line_end = "\n";
  std::vector<Column> columns;  // Plain lines have one, "text". A table without a header has column_1, ...

  // JSON only: all that comes before the array of records, if that lies inside an object.
  std::string wrapper;

  // Tables only, as the file has them.
  std::string titles;  // All that is above the header, with its line ends.
  std::string header;  // Empty if there is none.
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_LAYOUT_H_
