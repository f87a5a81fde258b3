#include "dataset/load.h"

#include <fmt/core.h>

#include <algorithm>

#include "dataset/gold.h"
#include "dataset/label_heads.h"
#include "dataset/spans.h"
#include "records/each_record.h"
#include "records/files.h"
#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::dataset {
namespace {

using records::Field;
using records::Layout;
using records::Value;

// Plain lines cannot carry labels, so a file whose ending says nothing more must be a table.
records::ReadOptions as_labelled(const std::filesystem::path& path, records::ReadOptions options) {
  const records::Format format = records::format_of(path).value_or(records::Format::kLines);
  if (options.format.empty() && format == records::Format::kLines) options.format = "tsv";
  return options;
}

// A key of JSON may first appear in any record, so one that never does is caught at the end.
Field field_named(const Layout& layout, std::string_view name) {
  if (!records::is_json(layout.format)) return records::require_column(layout, name);
  return records::find_column(layout, name).value_or(Field{records::dotted_path(name)});
}

float parse_weight(std::string_view value) {
  if (records::trim(value).empty()) return 1;
  const std::optional<double> weight = records::parse_number(value);
  if (weight && *weight >= 0 && *weight < 1e30) return static_cast<float>(*weight);
  throw Error(fmt::format("the weight is {}; expected a number that is not negative", records::excerpt(value)));
}

class Loader {
 public:
  explicit Loader(const LoadOptions& options) : options_(options) {
    if (options.gold.empty()) return;
    records::Reader reader(options.gold, as_labelled(options.gold, {}));
    std::vector<Field> fields = {require_id(reader.layout(), std::nullopt)};
    add_label_fields(reader.layout(), fields);
    gold_.emplace(reader, fields);
  }

  void read(const std::filesystem::path& path) {
    records::Reader reader(path, as_labelled(path, options_.read));
    const Layout& layout = reader.layout();
    data_.source += (data_.source.empty() ? "" : ", ") + std::filesystem::path(layout.name).filename().string();
    if (layout.columns.empty()) {
      records::each_record(reader, {}, [&](auto, uint64_t) { ++data_.skipped; });
      return;
    }
    if (first_columns_.empty()) first_columns_ = layout.name + ": " + records::list_columns(layout);

    std::vector<Field> fields = {records::require_text_column(layout, options_.read.column)};
    const auto add = [&](const std::optional<Field>& field) {
      if (field) fields.push_back(*field);
      return field ? fields.size() - 1 : 0;
    };
    const auto add_named = [&](const std::string& name) { return name.empty() ? 0 : add(field_named(layout, name)); };
    places_.weight = add_named(options_.weight_column);
    places_.spans = add_named(options_.span_column);
    std::optional<Field> id = gold_ ? require_id(layout, fields[0]) : records::find_id_column(layout, fields[0]);
    // In a table of two columns, the one beside the text is its label.
    if (!gold_ && layout.columns.size() == 2 && id && records::fold(id->path) != "id") id.reset();
    places_.id = add(id);
    places_.labels = fields.size();
    if (!gold_) add_label_fields(layout, fields);
    records::each_record(reader, fields, [&](auto values, uint64_t line) { add_row(values, layout, line); });
  }

  void take_gold_alone() {
    data_.source = options_.gold.filename().string();
    for (const std::string_view id : gold_->ids()) {
      data_.examples.emplace_back().id = id;
      add_labels_from(*gold_->join(id));
    }
  }

  Dataset finish() && {
    if (gold_) gold_->check_all_joined();
    if (data_.examples.empty())
      throw Error(fmt::format("{}: there is no row with both a text and a label", data_.source));
    if (options_.part_of != nullptr && std::ranges::any_of(columns_, &LabelColumn::has_labels))
      std::erase_if(columns_, [](const LabelColumn& column) { return !column.has_labels(); });
    for (const LabelColumn& column : columns_) require_values(column.has_labels(), column.name());
    require_values(has_weights_, options_.weight_column);
    require_values(has_spans_, options_.span_column);
    add_labels(columns_, options_.positive, options_.part_of, data_);
    // With spans alone, a text is offensive if it has any.
    if (columns_.empty()) label_by_spans();
    data_.skipped += std::erase_if(data_.examples, [](const Example& example) {
      return !example.spans && std::ranges::all_of(example.labels, [](float label) { return std::isnan(label); });
    });
    return std::move(data_);
  }

 private:
  // Of each field among a record's values. The text is first, so 0 means that there is none.
  struct Places {
    size_t weight = 0;
    size_t spans = 0;
    size_t id = 0;
    size_t labels = 0;
  };

  static Field require_id(const Layout& layout, const std::optional<Field>& text) {
    if (const std::optional<Field> id = records::find_id_column(layout, text)) return *id;
    throw Error(
        fmt::format("{}: there is no id column to join the labels on; {}", layout.name, records::list_columns(layout)));
  }

  void add_label_fields(const Layout& layout, std::vector<Field>& fields) {
    std::vector<LabelColumn> columns;
    for (const std::string& label : options_.labels) {
      const size_t equals = records::find_column(layout, label) ? std::string::npos : label.rfind('=');
      if (equals == 0 || equals == label.size() - 1) {
        throw UsageError(fmt::format("--label is '{}'; expected COLUMN or COLUMN=SCORE", label));
      }
      const bool absent = !records::is_json(layout.format) && !records::find_column(layout, label.substr(0, equals));
      const bool last_chance = columns.empty() && &label == &options_.labels.back();
      if (absent && options_.part_of != nullptr && !last_chance) continue;
      fields.push_back(field_named(layout, label.substr(0, equals)));
      columns.emplace_back(fields.back().path, equals == std::string::npos ? "" : label.substr(equals + 1));
    }
    const auto is_outer = [](const records::Column& column) { return !column.nested; };
    const bool spans_alone =
        places_.spans != 0 && std::ranges::count_if(layout.columns, is_outer) <= std::ssize(fields);
    if (options_.labels.empty() && !spans_alone) {
      for (const Field& field : find_label_columns(layout, fields)) {
        fields.push_back(field);
        columns.emplace_back(field.path, "");
      }
    }
    if (data_.examples.empty()) {
      columns_ = std::move(columns);
    } else if (columns.size() != columns_.size()) {
      throw Error(fmt::format("{}: its labels differ from those of the files before it; {}. Name them with --label",
                              layout.name, records::list_columns(layout)));
    }
  }

  void add_row(std::span<const Value> values, const Layout& layout, uint64_t line) {
    if (values[0].kind == Value::Kind::kContainer) throw Error(std::string(records::kTextIsContainer));
    const std::string_view text = values[0].text;
    const std::string_view id = places_.id != 0 ? records::trim(values[places_.id].text) : "";
    const Gold::Row* joined = gold_ ? gold_->join(id) : nullptr;
    if (records::trim(text).empty() || (gold_ && joined == nullptr)) {
      ++data_.skipped;
      return;
    }
    Example& example = data_.examples.emplace_back();
    example.text = text;
    example.id = id;
    if (places_.weight != 0) {
      example.weight = parse_weight(values[places_.weight].text);
      has_weights_ |= !values[places_.weight].text.empty();
    }
    if (places_.spans != 0 && !records::trim(values[places_.spans].text).empty()) {
      example.spans = parse_spans(values[places_.spans].text, text);
      has_spans_ = true;
    }
    if (joined != nullptr) return add_labels_from(*joined);
    for (size_t at = 0; at < columns_.size(); ++at) columns_[at].add(values[places_.labels + at].text, layout, line);
  }

  void add_labels_from(const Gold::Row& row) {
    for (size_t at = 0; at < columns_.size(); ++at) columns_[at].add(row.labels[at], gold_->layout(), row.line);
  }

  void require_values(bool found, const std::string& column) const {
    if (found || column.empty()) return;
    throw Error(fmt::format("no row with a text has a value for {}. {}", records::excerpt(column), first_columns_));
  }

  void label_by_spans() {
    data_.outputs.add_binary(model::kOffensive);
    for (Example& example : data_.examples)
      example.labels = {!example.spans ? NAN : example.spans->empty() ? 0.0F : 1.0F};
  }

  const LoadOptions& options_;
  Places places_;
  std::vector<LabelColumn> columns_;
  std::optional<Gold> gold_;
  Dataset data_;
  std::string first_columns_;
  bool has_weights_ = false;
  bool has_spans_ = false;
};

}  // namespace

Dataset load(const std::vector<std::filesystem::path>& paths, const LoadOptions& options) {
  Loader loader(options);
  if (paths.empty() && !options.gold.empty()) {
    loader.take_gold_alone();
  } else {
    for (const records::InputFile& file : records::list_inputs(paths).files) loader.read(file.path);
  }
  return std::move(loader).finish();
}

}  // namespace seemly::dataset
