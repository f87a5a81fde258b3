#include "records/splitter.h"

#include <fmt/core.h>

#include <algorithm>

#include "records/spelling.h"
#include "records/table.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

}  // namespace

size_t end_of_string(std::string_view bytes, size_t open) {
  for (size_t at = open; (at = bytes.find('"', at + 1)) != kNowhere;) {
    const size_t backslashes = at - 1 - bytes.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0) return at + 1;
  }
  return kNowhere;
}

size_t size_of_value(std::string_view bytes) {
  size_t depth = 0;
  for (size_t at = 0; at < bytes.size();) {
    const char byte = bytes[at];
    if (depth == 0 && at > 0 && (byte == ',' || byte == ']' || byte == '\n')) return at;
    at = byte == '"' ? end_of_string(bytes, at) : at + 1;
    if (byte == '{' || byte == '[') {
      ++depth;
    } else if ((byte == '}' || byte == ']') && (depth == 0 || --depth == 0)) {
      return at;
    }
  }
  return kNowhere;
}

size_t Splitter::split(std::string_view bytes, bool last, Block& block) {
  if (is_table(layout_->format)) return split_rows(bytes, last, block);
  return layout_->format == Format::kJson ? split_json(bytes, last, block) : split_lines(bytes, last, block);
}

size_t Splitter::split_lines(std::string_view bytes, bool last, Block& block) {
  const bool keep_blank = layout_->format == Format::kLines;
  size_t used = 0;
  for (; used < bytes.size(); ++line_) {
    const std::optional<Line> line = first_line(bytes.substr(used), last, layout_->dialect.bare_cr);
    if (!line) break;
    if (keep_blank || !trim(line->text).empty()) block.records.push_back({line->text, line->end, line_});
    used += line->size();
  }
  return used;
}

size_t Splitter::split_rows(std::string_view bytes, bool last, Block& block) {
  size_t used = 0;
  while (used < bytes.size()) {
    const auto first_cell = static_cast<uint32_t>(block.cells.size());
    const std::optional<Row> row = split_row(bytes.substr(used), last, layout_->dialect, block.cells);
    if (!row) break;
    const auto cell_count = static_cast<uint32_t>(block.cells.size() - first_cell);
    // A blank line is a row only where a row has a single cell.
    if (cell_count > 1 || layout_->dialect.width == 1 || !trim(row->text).empty()) {
      block.records.push_back({row->text, row->end, line_, first_cell, cell_count, row->unclosed_quote});
    }
    line_ += 1 + row->inner_line_ends;
    used += row->size();
  }
  return used;
}

size_t Splitter::split_json(std::string_view bytes, bool last, Block& block) {
  const char line_end = layout_->dialect.bare_cr ? '\r' : '\n';
  size_t used = 0;
  while (used < bytes.size() && place_ != Place::kAfterWrappedArray) {
    const char byte = bytes[used];
    size_t size = 1;
    if (is_space(byte)) {
      line_ += byte == line_end ? 1 : 0;
    } else if (byte == (place_ == Place::kOutsideArray ? '[' : ']')) {
      const Place after = layout_->wrapper.empty() ? Place::kOutsideArray : Place::kAfterWrappedArray;
      place_ = byte == '[' ? Place::kBeforeElement : after;
    } else if (place_ == Place::kAfterElement) {
      if (byte != ',') throw Error(fmt::format("line {}: expected , or ] after an element of the JSON array", line_));
      place_ = Place::kBeforeElement;
    } else {
      size = size_of_value(bytes.substr(used));
      if (size == kNowhere && !last) return used;
      const std::string_view value = bytes.substr(used, size);
      size = value.size();
      block.records.push_back({value, {}, line_});
      line_ += std::ranges::count(value, line_end);
      if (place_ == Place::kBeforeElement) place_ = Place::kAfterElement;
    }
    used += size;
  }
  if (last && place_ == Place::kAfterWrappedArray) {
    wrapper_end_ = bytes.substr(used);
    return bytes.size();
  }
  if (last && place_ != Place::kOutsideArray) {
    throw Error(
        fmt::format("line {}: the JSON array is never closed; the file is cut short, or a quote or a bracket "
                    "is missing",
                    block.records.empty() ? line_ : block.records.back().line));
  }
  return used;
}

}  // namespace seemly::records
