#include "records/json_layout.h"

#include <map>

#include "records/columns.h"
#include "records/json.h"
#include "records/line.h"
#include "records/spelling.h"
#include "records/splitter.h"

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
      if (columns_.size() >= (depth > 1 ? kMostColumns : 2 * kMostColumns)) return;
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
  static constexpr size_t kMostColumns = 5000;

  static bool in_later_element(std::string_view path) {
    const size_t dot = path.rfind('.');
    return dot != std::string_view::npos && parse_number(path.substr(dot + 1)) > 0;
  }

  std::vector<Column>& columns_;
  std::map<std::string, size_t, std::less<>> places_;
};

}  // namespace

void find_json_layout(std::string_view sample, bool last, Layout& layout) {
  const std::string_view first = trim(first_line(trim(sample), true, layout.dialect.bare_cr)->text);
  if (first.starts_with('[') || first == "{") {
    layout.format = Format::kJson;
  } else if (first.starts_with('{') && first.ends_with('}')) {
    layout.format = Format::kJsonLines;
  }

  Block block;
  Splitter(layout, 1).split(sample, last, block);
  JsonParser parser;
  for (ColumnFinder finder(layout.columns); const Record& record : block.records) {
    parser.parse(record.raw, finder);  // A fault is reported when its record's turn comes.
  }
}

}  // namespace seemly::records
