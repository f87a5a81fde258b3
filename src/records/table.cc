#include "records/table.h"

#include <algorithm>

#include "records/spelling.h"

namespace seemly::records {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// The first quote from `at` on that is not one of a doubled pair.
size_t find_lone_quote(std::string_view bytes, size_t at) {
  while ((at = bytes.find('"', at)) != kNowhere && at + 1 < bytes.size() && bytes[at + 1] == '"') at += 2;
  return at;
}

size_t skip_spaces(std::string_view bytes, size_t at) {
  while (at < bytes.size() && bytes[at] == ' ') ++at;
  return at;
}

class RowSplitter {
 public:
  RowSplitter(std::string_view bytes, bool last, const Dialect& dialect, const Line& line)
      : bytes_(bytes), last_(last), dialect_(dialect), row_{line} {}

  std::optional<Row> split(std::vector<Cell>& cells) {
    for (size_t begin = 0, count = 0;; ++count) {
      const size_t quote = dialect_.quoting == Quoting::kCsv ? skip_spaces(row_.text, begin) : begin;
      size_t end = kNowhere;
      if (quote < row_.text.size() && row_.text[quote] == '"' && dialect_.quoting != Quoting::kNone) {
        end = end_of_quoted(quote);
        if (starved_) return std::nullopt;
      }
      // Past the limit the rest of the line is one cell, which makes the row too wide without taking memory for each.
      if (count == kMaxColumns) end = kNowhere;
      const bool quoted = end != kNowhere;
      if (!quoted && dialect_.width != 1 && count < kMaxColumns) end = row_.text.find(dialect_.separator, begin);
      end = std::min(end, row_.text.size());
      cells.push_back({{bytes_.data() + begin, end - begin}, quoted});
      if (end == row_.text.size()) return row_;
      begin = end + 1;
    }
  }

 private:
  // Where the cell that opens with this quote ends, taking in more lines if need be. Nowhere if the quote is text.
  size_t end_of_quoted(size_t quote) {
    const bool wary = dialect_.quoting == Quoting::kWary && dialect_.width > 1 && row_.inner_line_ends == 0;
    size_t close = find_lone_quote(row_.text, quote + 1);
    if (close != kNowhere) {
      const size_t end = skip_spaces(row_.text, close + 1);
      if (!ends_cell(row_.text, end)) return kNowhere;
      const bool joins_cells = wary && row_.text.find(dialect_.separator, quote) < close && is_whole_row(row_.text);
      return joins_cells ? kNowhere : end;
    }

    const bool opens_in_whole_row = wary && is_whole_row(row_.text);
    if (opens_in_whole_row) {
      const std::optional<Line> next = line_at(row_.size());
      if (!next || is_whole_row(next->text)) return kNowhere;
    }
    close = find_lone_quote(bytes_, row_.text.size());
    const std::optional<Line> rest = line_at(close == kNowhere ? bytes_.size() : close + 1);
    if (!rest) return kNowhere;
    const size_t spaces = skip_spaces(rest->text, 0);
    if (close == kNowhere || !ends_cell(rest->text, spaces)) {
      row_.unclosed_quote = dialect_.quoting == Quoting::kCsv;
      return kNowhere;
    }
    const size_t last_line = bytes_.find_last_of(dialect_.bare_cr ? "\r\n" : "\n", close) + 1;
    if (opens_in_whole_row && is_whole_row(bytes_.substr(last_line, close + 1 + rest->text.size() - last_line)))
      return kNowhere;
    for (size_t at = row_.text.size(); at < close; ++at) {
      if (bytes_[at] == '\n' || (dialect_.bare_cr && bytes_[at] == '\r' && bytes_[at + 1] != '\n')) {
        ++row_.inner_line_ends;
      }
    }
    row_.text = bytes_.substr(0, close + 1 + rest->text.size());
    row_.end = rest->end;
    return close + 1 + spaces;
  }

  std::optional<Line> line_at(size_t at) {
    const std::optional<Line> line = first_line(bytes_.substr(at), last_, dialect_.bare_cr);
    starved_ = !line;
    return line;
  }

  bool ends_cell(std::string_view line, size_t at) const {
    return at == line.size() || (line[at] == dialect_.separator && dialect_.width != 1);
  }

  // Stops counting once the line is too wide, so that a line of many quoted cells takes linear time.
  bool is_whole_row(std::string_view line) const {
    size_t cells = 1;
    for (size_t at = 0; cells <= dialect_.width && (at = line.find(dialect_.separator, at)) != kNowhere; ++at) ++cells;
    return cells == dialect_.width;
  }

  std::string_view bytes_;
  bool last_;
  const Dialect& dialect_;
  Row row_;
  bool starved_ = false;
};

template <typename Allocate>
std::string_view unquoted(const Cell& cell, const Allocate& allocate) {
  if (!cell.quoted) return cell.raw;
  std::string_view text = trim(cell.raw);
  text = text.substr(1, text.size() - 2);
  size_t quote = text.find('"');
  if (quote == kNowhere) return text;
  char* const copy = allocate(text.size());
  size_t size = 0;
  for (; quote != kNowhere; quote = text.find('"')) {
    size += text.copy(copy + size, quote + 1);
    text.remove_prefix(quote + 2);
  }
  return {copy, size + text.copy(copy + size, text.size())};
}

bool needs_quotes(std::string_view text, const Dialect& dialect) {
  const char quote = dialect.quoting == Quoting::kNone ? '\n' : '"';
  return std::any_of(text.begin(), text.end(), [&](char byte) {
    return byte == dialect.separator || byte == quote || byte == '\n' || byte == '\r';
  });
}

}  // namespace

std::optional<Row> split_row(std::string_view bytes, bool last, const Dialect& dialect, std::vector<Cell>& cells) {
  const std::optional<Line> line = first_line(bytes, last, dialect.bare_cr);
  if (!line) return std::nullopt;
  const size_t had = cells.size();
  std::optional<Row> row = RowSplitter(bytes, last, dialect, *line).split(cells);
  if (!row) cells.resize(had);
  return row;
}

std::string_view cell_text(const Cell& cell, std::string& scratch) {
  return unquoted(cell, [&](size_t size) { return scratch.assign(size, ' ').data(); });
}

std::string_view cell_text(const Cell& cell, std::pmr::memory_resource& memory) {
  return unquoted(cell, [&](size_t size) { return static_cast<char*>(memory.allocate(size, 1)); });
}

void append_cell(std::string_view text, const Dialect& dialect, std::string& out, bool always_quote) {
  if (!always_quote && !needs_quotes(text, dialect)) {
    out += text;
    return;
  }
  out += '"';
  for (size_t quote = 0; (quote = text.find('"')) != kNowhere; text.remove_prefix(quote + 1)) {
    out.append(text, 0, quote + 1) += '"';
  }
  out.append(text) += '"';
}

bool is_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  text = trim(text);
  return !text.empty() && std::string_view("=+-@").find(text.front()) != kNowhere;
}

void append_inert_cell(std::string_view text, const Dialect& dialect, std::string& out) {
  // Where quotes are plain text to us, a spreadsheet would still strip a leading one and see what follows.
  const bool always_quote = text.starts_with('"');
  if (is_formula(text)) {
    append_cell("'" + std::string(text), dialect, out);
  } else {
    append_cell(text, dialect, out, always_quote);
  }
}

}  // namespace seemly::records
