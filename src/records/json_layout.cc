#include "records/json_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "records/columns.h"
#include "records/json.h"
#include "records/line.h"
#include "records/spelling.h"
#include "records/splitter.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

class ColumnFinder final : public JsonVisitor {
 public:
  explicit ColumnFinder(std::vector<Column>& columns) : columns_(columns) {}

  bool enters(std::string_view path) override { return path.size() < kLongestPath && !in_later_element(path); }

  void visit(std::string_view path, size_t depth, const Value& value) override {
    if (depth > 1 && in_later_element(path)) return;
    auto place = places_.find(path);
    if (place == places_.end()) {
      if (depth > 1 ? columns_.size() >= kMostNested : outer_ == kMaxColumns) return;
      outer_ += depth > 1 ? 0 : 1;
      place = places_.emplace(path, columns_.size()).first;
      columns_.push_back({.name = std::string(path), .nested = depth > 1, .container = true});
    }
    Column& column = columns_[place->second];
    // A key that holds plain values in some records is not a container.
    if (column.sample.empty()) column.container = value.kind == Value::Kind::kContainer;
    if (value.kind != Value::Kind::kContainer) add_to_sample(value.text, column);
  }

 private:
  static constexpr size_t kLongestPath = 200;
  static constexpr size_t kMostNested = 5000;

  static bool in_later_element(std::string_view path) {
    const size_t dot = path.rfind('.');
    return dot != std::string_view::npos && parse_number(path.substr(dot + 1)) > 0;
  }

  std::vector<Column>& columns_;
  std::map<std::string, size_t, std::less<>> places_;
  size_t outer_ = 0;
};

void find_columns(std::string_view sample, bool last, Layout& layout) {
  Block block;
  Splitter(layout, 1).split(sample, last, block);
  JsonParser parser;
  for (ColumnFinder finder(layout.columns); const Record& record : block.records) {
    parser.parse(record.raw, finder);  // A fault is reported when its record's turn comes.
  }
}

// Finds the columns of a wrapper with its records left out, and gives its fault, if any.
std::string find_wrapper_columns(std::string_view wrapper, std::string_view end, Layout& outer) {
  const std::string object = fmt::format("{}[]{}{:{}}", wrapper, end, "", Block::kPadding);
  ColumnFinder finder(outer.columns);
  return std::string(JsonParser().parse(std::string_view(object).substr(0, object.size() - Block::kPadding), finder));
}

// Where the arrays begin that are members of the first object, as far as the sample shows them.
std::vector<size_t> member_arrays(std::string_view sample) {
  constexpr size_t kMostArrays = 100;
  std::vector<size_t> starts;
  for (size_t at = sample.find('{') + 1; at < sample.size() && starts.size() < kMostArrays;) {
    if (sample[at] == '[') starts.push_back(at);
    if (sample[at] == '[' || sample[at] == '{') {
      at += std::min(size_of_value(sample.substr(at)), sample.size());
    } else {
      at = sample[at] == '"' ? end_of_string(sample, at) : at + 1;
    }
  }
  return starts;
}

std::optional<Layout> wrapped_layout(std::string_view sample, std::string_view column, const Layout& declared) {
  const std::string_view object = trim(sample);
  if (declared.format != Format::kJson || !object.starts_with('{')) return std::nullopt;
  const size_t size = size_of_value(object);
  if (size < object.size()) return std::nullopt;

  const auto has_text = [&](const Layout& layout) {
    if (!column.empty()) return find_column(layout, column).has_value();
    return std::ranges::any_of(layout.columns, names_own_text);
  };
  for (const size_t start : member_arrays(sample)) {
    Layout inner = declared;
    inner.wrapper = sample.substr(0, start);
    find_columns(sample.substr(start), false, inner);
    if (!has_text(inner) && !(column.empty() && std::ranges::any_of(inner.columns, names_text_in_array))) continue;
    Layout outer = declared;
    const bool is_whole = size == object.size();
    find_wrapper_columns(inner.wrapper, is_whole ? sample.substr(start + size_of_value(sample.substr(start))) : "}",
                         outer);
    return has_text(outer) ? std::nullopt : std::optional(std::move(inner));
  }
  return std::nullopt;
}

}  // namespace

size_t find_json_layout(std::string_view sample, bool last, std::string_view column, Layout& layout) {
  if (std::optional<Layout> wrapped = wrapped_layout(sample, column, layout)) {
    layout = std::move(*wrapped);
    return layout.wrapper.size();
  }
  const std::string_view first = trim(first_line(trim(sample), true, layout.dialect.bare_cr)->text);
  if (first.starts_with('[') || first == "{") {
    layout.format = Format::kJson;
  } else if (first.starts_with('{') && first.ends_with('}')) {
    layout.format = Format::kJsonLines;
  }
  find_columns(sample, last, layout);
  return 0;
}

void check_wrapper(const Layout& layout, std::string_view end, std::string_view column) {
  Layout outer;
  if (const std::string fault = find_wrapper_columns(layout.wrapper, end, outer); !fault.empty()) {
    throw Error(fmt::format("after the array of records, {}. If each line is a record, add --format jsonl", fault));
  }
  const std::string in_array = ".0." + dotted_path(column);
  for (const Column& other : outer.columns) {
    if (column.empty() ? names_own_text(other) || names_text_in_array(other) : other.name.ends_with(in_array)) {
      throw Error(fmt::format("it has texts in {} as well as in its first array of them; give each a file of its own",
                              excerpt(other.name.substr(0, other.name.find(".0.")))));
    }
  }
}

}  // namespace seemly::records
