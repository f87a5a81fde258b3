#ifndef SEEMLY_RECORDS_TABLE_H_
#define SEEMLY_RECORDS_TABLE_H_

// Rows and cells of CSV and TSV. No library is used because none gives each cell's own bytes back, which passing
// rows through untouched needs, or reads a TSV file whose quotes may be either quoting or text.

#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/block.h"
#include "records/layout.h"
#include "records/line.h"

namespace seemly::records {

struct Row : Line {
  size_t inner_line_ends = 0;
  bool unclosed_quote = false;  // The row then stops at that line's end, so that it swallows no others.
};

// Cuts the first row off `bytes` and appends its cells. Gives nothing, and appends nothing, if that needs more bytes.
std::optional<Row> split_row(std::string_view bytes, bool last, const Dialect& dialect, std::vector<Cell>& cells);

// What a cell says. The view is of the cell itself, or of `scratch` if quotes had to be undoubled.
std::string_view cell_text(const Cell& cell, std::string& scratch);

// The same, with a copy made in `memory` if one is needed.
std::string_view cell_text(const Cell& cell, std::pmr::memory_resource& memory);

// Appends a cell that reads back as `text`.
void append_cell(std::string_view text, const Dialect& dialect, std::string& out, bool always_quote = false);

// Whether a spreadsheet would run a cell with this text.
bool is_formula(std::string_view text);

// The same as append_cell, with an apostrophe before anything that a spreadsheet would run.
void append_inert_cell(std::string_view text, const Dialect& dialect, std::string& out);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_TABLE_H_
