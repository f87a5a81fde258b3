#include "records/fields.h"

#include <fmt/core.h>

#include <functional>

#include "records/spelling.h"
#include "records/table.h"
#include "records/turns.h"

namespace seemly::records {
namespace {

bool same_but_for_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, to_lower, to_lower);
}

// By size first, which settles most comparisons without reading the bytes.
bool comes_before(std::string_view left, std::string_view right) {
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

}  // namespace

FieldReader::FieldReader(const Layout& layout, std::vector<Field> fields, bool closed)
    : layout_(layout), fields_(std::move(fields)), closed_(closed) {
  if (!is_json(layout.format)) return;
  for (size_t index = 0; index < fields_.size(); ++index) {
    by_path_.push_back(index);
    if (!fields_[index].exact) inexact_.push_back(index);
    if (fields_[index].path.find('.') != std::string::npos) dotted_.push_back(index);
  }
  std::ranges::sort(by_path_, comes_before, [&](size_t index) { return std::string_view(fields_[index].path); });
}

std::span<const size_t> FieldReader::fields_at(std::string_view path) const {
  const auto begin = std::partition_point(by_path_.begin(), by_path_.end(),
                                          [&](size_t index) { return comes_before(fields_[index].path, path); });
  return {begin, std::find_if(begin, by_path_.end(), [&](size_t index) { return fields_[index].path != path; })};
}

bool FieldReader::read_row(const Block& block, const Record& record, Value* values) {
  const std::span<const Cell> cells = block.cells_of(record);
  const size_t width = layout_.dialect.width;
  if (record.unclosed_quote) {
    fault_ = "a quoted cell is never closed; a quote inside one must be doubled";
    return false;
  }
  for (size_t index = width; index < cells.size(); ++index) {
    if (trim(cell_text(cells[index], arena_)).empty()) continue;
    fault_ = fmt::format("the row has {}{} cells where {} {}; a cell that holds the separator must be in quotes",
                         cells.size() > kMaxColumns ? "over " : "", std::min(cells.size(), kMaxColumns),
                         layout_.header.empty() ? "most have" : "the header has", width);
    return false;
  }
  for (const Field& field : fields_) {
    *values++ = field.index < cells.size()
                    ? Value{Value::Kind::kString, cell_text(cells[field.index], arena_), cells[field.index].raw}
                    : Value{};
  }
  return true;
}

bool FieldReader::read_json(const Record& record, Value* values) {
  std::fill_n(values, size(), Value{});
  values_ = values;
  fault_.clear();
  const std::string_view fault = json_.parse(record.raw, *this);
  if (!fault.empty()) fault_ = fault;
  for (size_t index = 0; index < size() && fault_.empty(); ++index) {
    Value& value = values[index];
    if (value.kind != Value::Kind::kContainer || !fields_[index].is_text) continue;
    if (const auto text = join_turns(value.raw, json_)) value = kept({Value::Kind::kTurns, *text, value.raw});
  }
  return fault_.empty();
}

bool FieldReader::enters(std::string_view path) {
  return std::ranges::any_of(dotted_, [&](size_t index) {
    const Field& field = fields_[index];
    return field.path.size() > path.size() && field.path[path.size()] == '.' &&
           same_but_for_case(std::string_view(field.path).substr(0, path.size()), path);
  });
}

void FieldReader::visit(std::string_view path, size_t depth, const Value& value) {
  const std::span<const size_t> known = fields_at(path);
  if (!known.empty()) {
    const Value copy = kept(value);
    for (const size_t index : known) values_[index] = copy;
    return;
  }
  for (const size_t index : inexact_) {
    if (values_[index].kind == Value::Kind::kMissing && same_but_for_case(fields_[index].path, path)) {
      values_[index] = kept(value);
    }
  }
  if (closed_ && depth == 1 && layout_.columns.size() >= kMaxColumns) {
    fault_ = fmt::format("the table would have more than the limit of {} columns; use --to jsonl", kMaxColumns);
  } else if (closed_ && depth == 1) {
    fault_ = fmt::format("the first records lack the key {}, so the table has no column for it; use --to jsonl",
                         excerpt(path));
  }
}

Value FieldReader::kept(Value value) {
  const std::less<> before;
  const char* const text = value.text.data();
  if (value.text.empty() || (!before(text, value.raw.data()) && before(text, value.raw.data() + value.raw.size()))) {
    return value;
  }
  auto* copy = static_cast<char*>(arena_.allocate(value.text.size(), 1));
  value.text = {copy, value.text.copy(copy, value.text.size())};
  return value;
}

}  // namespace seemly::records
