#include "records/table_layout.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "records/columns.h"
#include "records/spelling.h"
#include "records/table.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

constexpr size_t kSampleRows = 1000;
constexpr size_t kMostTitleRows = 30;

struct SampleRow {
  Row row;
  std::vector<Cell> cells;
  std::vector<std::string> values = {};  // Trimmed, and only the start of a long one.

  size_t filled() const { return values.size() - std::ranges::count(values, ""); }
  bool is_comment() const { return row.text.starts_with("# ") || row.text.starts_with("```"); }
};

using Rows = std::span<const SampleRow>;

std::vector<SampleRow> sample_rows(std::string_view sample, bool last, const Dialect& dialect, size_t most) {
  std::vector<SampleRow> rows;
  std::string scratch;
  while (!sample.empty() && rows.size() < most) {
    std::vector<Cell> cells;
    const std::optional<Row> row = split_row(sample, last || rows.empty(), dialect, cells);
    if (!row) break;
    sample.remove_prefix(row->size());
    if (trim(row->text).empty() && cells.size() == 1) continue;
    SampleRow& added = rows.emplace_back(SampleRow{*row, std::move(cells)});
    for (const Cell& cell : added.cells) added.values.emplace_back(trim(cell_text(cell, scratch)).substr(0, 1000));
  }
  return rows;
}

struct Shape {
  size_t width = 0;  // The commonest.
  double share = 0;  // Of the rows that have it.
};

Shape shape_of(Rows rows) {
  std::map<size_t, size_t> counts;
  for (const SampleRow& row : rows) counts[row.cells.size()] += row.is_comment() ? 0 : 1;
  Shape shape;
  for (const auto& [width, count] : counts) {
    const double share = static_cast<double>(count) / static_cast<double>(rows.size());
    if (share >= shape.share) shape = {width, share};
  }
  return shape;
}

bool is_number(std::string_view value) { return parse_number(value).has_value(); }
bool has_digit(std::string_view value) { return std::ranges::any_of(value, is_digit); }

// Whether the values below say that the first row is a header. In doubt it is data, so that no text goes unread.
bool looks_like_header(Rows rows) {
  if (rows.empty() || rows[0].values.size() < 2) return false;
  const std::vector<std::string>& names = rows[0].values;
  int evidence = 0;
  for (size_t index = 0; index < names.size(); ++index) {
    Column below;
    for (const SampleRow& row : rows.subspan(1)) {
      if (index < row.values.size()) add_to_sample(row.values[index], below);
    }
    const std::string& name = names[index];
    if (name.empty()) continue;
    const auto mostly = [&](bool (*test)(std::string_view)) {
      return static_cast<size_t>(std::ranges::count_if(below.sample, test)) * 10 > below.sample.size() * 8;
    };
    if (is_number(name) || std::ranges::count(below.sample, name) > 0) {
      evidence -= 4;
    } else if (is_prose(below)) {
      evidence += is_prose(name) ? -1 : 1;
    } else if (mostly(is_number)) {
      evidence += 4;
    } else if (mostly(has_digit)) {
      evidence += has_digit(name) ? -2 : 2;
    }
  }
  return evidence > 0;
}

// The row that names the text's column, if only sparser rows lie above it.
std::optional<size_t> find_named_header(Rows rows, std::string_view column) {
  const std::string wanted = is_number(column) ? "" : fold(column);
  const auto is_known = [&](const std::string& name) {
    return is_usual_text_name(name) || (!wanted.empty() && fold(name) == wanted) || fold(name) == "id";
  };
  std::optional<size_t> found;
  size_t fullest = 0;
  for (size_t at = 0; at < std::min(rows.size(), kMostTitleRows); ++at) {
    const SampleRow& row = rows[at];
    if (row.is_comment()) continue;
    // In a log without a header, "message" may be the kind of the first row, and then of many more.
    const auto is_name = [&](const std::string& value) {
      const auto index = static_cast<size_t>(&value - row.values.data());
      const auto repeats = [&](const SampleRow& other) {
        return index < other.values.size() && other.values[index] == value && other.values != row.values;
      };
      return is_known(value) && std::ranges::count_if(rows, repeats) * 4 < std::max<ptrdiff_t>(std::ssize(rows), 5);
    };
    const bool names_text = std::ranges::any_of(row.values, is_name) &&
                            (std::ranges::none_of(row.values, is_number) || looks_like_header(rows.subspan(at)));
    // A lone "Comments" may be the title of a table that follows.
    if (names_text && row.filled() > fullest && (!found || fullest == 1)) found = at;
    fullest = std::max(fullest, row.filled());
  }
  return found;
}

std::optional<size_t> find_header(Rows rows, const ReadOptions& options) {
  if (options.header == "no" || rows.empty()) return std::nullopt;
  if (const std::optional<size_t> named = find_named_header(rows, options.column)) return named;
  size_t first = 0;
  if (shape_of(rows).width > 1) {
    while (first + 1 < std::min(rows.size(), kMostTitleRows) &&
           (rows[first].is_comment() || rows[first].filled() < 2)) {
      ++first;
    }
  }
  if (looks_like_header(rows.subspan(first))) return first;
  if (options.header == "yes" || looks_like_header(rows)) return 0;
  return std::nullopt;
}

Dialect dialect_with(char separator, const Layout& layout) {
  return {separator, separator == '\t' ? Quoting::kWary : Quoting::kCsv, layout.dialect.bare_cr};
}

// The separator that gives the most regular rows, with a header above all.
char find_separator(std::string_view sample, bool last, const ReadOptions& options, const Layout& layout) {
  const char expected = layout.format == Format::kTsv ? '\t' : ',';
  char best = expected;
  double best_score = 0;
  // Of equals the first wins: prose and numbers have commas far more often than tabs.
  for (const char separator : {'\t', ';', ',', '|'}) {
    const std::vector<SampleRow> rows = sample_rows(sample, last, dialect_with(separator, layout), 100);
    const std::optional<size_t> named = find_named_header(rows, options.column);
    const Shape shape = shape_of(Rows(rows).subspan(named.value_or(0)));
    double score = 0;
    if (named) {
      score = rows[*named].cells.size() > 1 ? 1 + shape.share : 0;
    } else if (shape.width > 1 && (separator == expected || (shape.share > 0.7 && rows.size() > 1))) {
      score = shape.share;
    }
    if (score > best_score) std::tie(best, best_score) = std::pair(separator, score);
  }
  return best;
}

// Whether the file's writer knew nothing of quoting: some cell opens with a stray quote, and none escapes anything.
bool quotes_are_text(Rows rows) {
  bool stray = false;
  for (const SampleRow& row : rows) {
    for (const Cell& cell : row.cells) {
      if (cell.quoted && cell.raw.substr(1, cell.raw.size() - 2).find_first_of("\"\t\r\n") != std::string_view::npos) {
        return false;
      }
      stray |= !cell.quoted && cell.raw.starts_with('"');
    }
  }
  return stray;
}

}  // namespace

size_t find_table_layout(std::string_view sample, bool last, const ReadOptions& options, Layout& layout) {
  // Excel's way to name the separator.
  const Line hint = *first_line(sample, true, layout.dialect.bare_cr);
  const bool hinted = hint.text.size() == 5 && fold(hint.text.substr(0, 3)) == "sep" && hint.text[3] == '=';
  const std::string_view table = sample.substr(hinted ? hint.size() : 0);
  Dialect& dialect = layout.dialect;
  dialect = dialect_with(hinted ? hint.text[4] : find_separator(table, last, options, layout), layout);
  layout.format = dialect.separator == '\t' ? Format::kTsv : Format::kCsv;

  std::vector<SampleRow> rows = sample_rows(table, last, dialect, 200);
  std::optional<size_t> header = find_header(rows, options);
  dialect.width = header ? rows[*header].cells.size() : shape_of(rows).width;
  if (dialect.width > kMaxColumns)
    throw Error("the table has more than the limit of " + std::to_string(kMaxColumns) +
                " columns; keep only those you need");
  rows = sample_rows(table, last, dialect, kSampleRows);
  if (header >= rows.size()) header.reset();
  if (dialect.quoting == Quoting::kWary && quotes_are_text(rows)) dialect.quoting = Quoting::kNone;

  for (size_t index = 0; index < dialect.width; ++index) {
    const bool named = header && index < rows[*header].values.size();
    Column& column = layout.columns.emplace_back();
    column.name = named ? rows[*header].values[index] : "column_" + std::to_string(index + 1);
    for (const SampleRow& row : Rows(rows).subspan(header ? *header + 1 : 0)) {
      if (index < row.values.size()) add_to_sample(row.values[index], column);
    }
  }
  layout.titles = sample.substr(0, (header ? rows[*header].row.text.data() : table.data()) - sample.data());
  if (!header) return layout.titles.size();
  const Row& names = rows[*header].row;
  layout.header = names.text;
  if (!names.end.empty()) layout.line_end = names.end;
  return layout.titles.size() + names.size();
}

}  // namespace seemly::records
