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
#include "records/turns.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

constexpr size_t kLongestPath = 200;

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

// Finds a text that reading one array of a wrapper would miss, in any element of any other.
class UnreadFinder final : public JsonVisitor {
 public:
  explicit UnreadFinder(std::string_view column) : ending_(column.empty() ? "" : "." + dotted_path(column)) {}

  bool enters(std::string_view path) override { return place.empty() && path.size() < kLongestPath; }

  void visit(std::string_view path, size_t /*depth*/, const Value& value) override {
    if (!place.empty() || value.kind != Value::Kind::kString || trim(value.text).empty()) return;
    if (ending_.empty() ? is_turn(path) || is_listed_prose(path, value.text) : path.ends_with(ending_)) {
      place = path.substr(0, path.find('.'));
    }
  }

  std::string place;  // The wrapper's key that holds the first.

 private:
  static bool is_listed_prose(std::string_view path, std::string_view text) {
    constexpr std::string_view kPeople[] = {"participants", "members", "users", "authors", "recipients"};
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos || !parse_number(path.substr(dot + 1)) || !is_prose(text)) return false;
    const std::string_view array = path.substr(0, dot);
    return std::ranges::count(kPeople, fold(array.substr(array.rfind('.') + 1))) == 0;
  }

  std::string ending_;
};

// Visits a wrapper with its records left out, and gives its fault, if any.
std::string visit_wrapper(std::string_view wrapper, std::string_view end, JsonVisitor& visitor) {
  const std::string object = fmt::format("{}[]{}{:{}}", wrapper, end, "", Block::kPadding);
  return std::string(JsonParser().parse(std::string_view(object).substr(0, object.size() - Block::kPadding), visitor));
}

std::string find_unread(std::string_view wrapper, std::string_view end, std::string_view column) {
  UnreadFinder finder(column);
  if (const std::string fault = visit_wrapper(wrapper, end, finder); !fault.empty()) {
    throw Error(fmt::format("after the array of records, {}. If each line is a record, add --format jsonl", fault));
  }
  return finder.place;
}

// The key of the array that follows.
std::string_view last_key(std::string_view wrapper) {
  wrapper = wrapper.substr(0, wrapper.rfind('"'));
  return wrapper.substr(wrapper.rfind('"') + 1);
}

bool has_text(const Layout& layout, std::string_view column) {
  if (!column.empty()) return find_column(layout, column).has_value();
  return std::ranges::any_of(layout.columns, names_own_text);
}

// Whether the object around an array is a record in its own right.
bool is_record(std::string_view wrapper, std::string_view end, std::string_view column, bool array_is_empty) {
  Layout outer;
  ColumnFinder finder(outer.columns);
  visit_wrapper(wrapper, end, finder);
  if (has_text(outer, column)) return true;
  if (!column.empty()) return false;
  const auto is_said = [](const Column& own) {
    return !own.nested && own.name != "name" && own.name != "title" && is_prose(own);
  };
  return may_be_side_array(last_key(wrapper), outer.columns) ||
         (array_is_empty && std::ranges::any_of(outer.columns, is_said));
}

// The layout of the array that starts here, from its first records.
Layout array_layout(std::string_view sample, size_t start, const Layout& declared) {
  constexpr size_t kFirstBytes = 256 << 10;
  Layout inner = declared;
  inner.wrapper = sample.substr(0, start);
  const std::string_view array = sample.substr(start);
  const size_t first = array.substr(1).find_first_not_of(" \t\r\n") + 1;
  find_columns(array.substr(0, kFirstBytes + first + std::min(size_of_value(array.substr(first)), array.size())), false,
               inner);
  return inner;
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

std::optional<Layout> wrapped_layout(std::string_view sample, bool last, std::string_view column,
                                     const Layout& declared) {
  const std::string_view object = trim(sample);
  if (declared.format != Format::kJson || !object.starts_with('{')) return std::nullopt;
  const size_t size = size_of_value(object);
  if (size < object.size()) return std::nullopt;

  const std::vector<size_t> starts = member_arrays(sample);
  const auto holds_texts = [&](size_t start) {
    const Layout inner = array_layout(sample, start, declared);
    return has_text(inner, column) || (column.empty() && std::ranges::any_of(inner.columns, names_text_in_array));
  };
  const auto awaits_texts = [&](size_t start) {
    const std::string_view key = last_key(sample.substr(0, start));
    return trim(sample.substr(start + 1)).starts_with(']') && (names_conversation(key) || is_usual_text_name(key));
  };
  const bool is_whole = size == object.size();
  auto start = std::ranges::find_if(starts, holds_texts);
  const bool is_empty = start == starts.end();
  if (is_empty && is_whole) start = std::ranges::find_if(starts, awaits_texts);
  if (start == starts.end()) return std::nullopt;

  Layout inner = array_layout(sample, *start, declared);
  const std::string_view array = sample.substr(*start);
  const std::string_view end = is_whole ? array.substr(std::min(size_of_value(array), array.size())) : "}";
  if (is_record(inner.wrapper, end, column, is_empty)) return std::nullopt;
  if (is_empty && !find_unread(inner.wrapper, end, column).empty()) return std::nullopt;
  if (is_whole && last) check_wrapper(inner, end, column);  // Before any of it is written out.
  return inner;
}

}  // namespace

size_t find_json_layout(std::string_view sample, bool last, std::string_view column, Layout& layout) {
  if (std::optional<Layout> wrapped = wrapped_layout(sample, last, column, layout)) {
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
  const std::string unread = find_unread(layout.wrapper, end, column);
  if (is_record(layout.wrapper, end, column, false)) {
    throw Error(
        fmt::format("the object has a text of its own, so it is one record, which is larger than the limit of {} MiB; "
                    "give {} a file of its own",
                    kMaxRecordSize >> 20, excerpt(last_key(layout.wrapper))));
  }
  if (!unread.empty()) {
    throw Error(fmt::format("it has texts in {} as well as in its first array of them; give each a file of its own",
                            excerpt(unread)));
  }
}

}  // namespace seemly::records
