#include "evaluate/predictions.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "dataset/label_column.h"
#include "records/each_record.h"
#include "records/spelling.h"

namespace seemly::evaluate {
namespace {

using dataset::Scheme;
using records::Field;

constexpr float kEven = 0.5F;
constexpr std::string_view kPredictionNames[] = {"prediction", "predictions", "predicted", "pred"};

class PredictionFile {
 public:
  PredictionFile(const std::filesystem::path& path, const dataset::Dataset& data,
                 const std::vector<std::string>& positive)
      : data_(data), positive_(positive) {
    records::Reader reader(path, {.format = records::format_of(path) > records::Format::kLines ? "" : "tsv"});
    layout_ = reader.layout();
    std::vector<Field> fields;
    for (const records::Column& column : layout_.columns) fields.push_back({column.name, fields.size()});
    records::each_record(reader, fields, [&](std::span<const records::Value> values, uint64_t line) {
      Row& row = rows_.emplace_back(Row{line, {}});
      for (const records::Value& value : values) row.cells.emplace_back(records::trim(value.text));
    });
    take_header();
    if (rows_.empty()) fail("there are no predictions");
    id_ = records::find_id_column(layout_, std::nullopt);
    // Any first column passes for ids. That holds only if it has no name, or one that says so.
    if (id_ && !id_->path.starts_with("column_") && !records::fold(id_->path).ends_with("id")) id_.reset();
    const bool has_ids = std::ranges::none_of(data.examples, [](const auto& example) { return example.id.empty(); });
    if (id_ && has_ids) {
      join_on_id();
    } else {
      join_in_order();
    }
  }

  Answers answers_for(const model::Head& head) const {
    Answers answers(data_, head);
    std::vector<size_t> scores;
    for (const model::Score& score : std::span(data_.outputs.scores).subspan(head.first, head.size)) {
      if (const auto column = result_column({"scores." + score.name, score.name})) scores.push_back(*column);
    }
    const auto flagged = head.name == model::kOffensive ? result_column({"flagged"}) : std::nullopt;
    if (scores.size() == head.size) {
      take_scores(scores, answers);
    } else if (!flagged) {
      head.binary() ? take_scores({label_column()}, answers) : take_classes(label_column(), head, answers);
    }
    if (flagged) answers.predicted = decided(shares_of_yes(*flagged, answers));
    return answers;
  }

 private:
  struct Row {
    uint64_t line;
    std::vector<std::string> cells;
  };

  [[noreturn]] void fail(std::string_view cause) const { throw Error(fmt::format("{}: {}", layout_.name, cause)); }

  // Labels look like their column's name, so the reader takes such a header for a row.
  void take_header() {
    const auto is_name = [](const std::string& cell) {
      const std::string name = records::fold(cell);
      return name == "label" || name == "flagged" || std::ranges::count(kPredictionNames, name) > 0;
    };
    if (!is_table(layout_.format) || !layout_.header.empty() || rows_.empty() ||
        std::ranges::none_of(rows_[0].cells, is_name))
      return;
    for (size_t index = 0; index < layout_.columns.size(); ++index) layout_.columns[index].name = rows_[0].cells[index];
    rows_.erase(rows_.begin());
  }

  void join_on_id() {
    std::map<std::string_view, const Row*> by_id;
    for (const Row& row : rows_) {
      const Row* known = by_id.emplace(row.cells[id_->index], &row).first->second;
      if (known->cells == row.cells) continue;
      fail(fmt::format("lines {} and {} have the same id; keep one", known->line, row.line));
    }
    for (const dataset::Example& example : data_.examples) {
      const auto found = by_id.find(example.id);
      if (found == by_id.end()) {
        fail(fmt::format("there is no prediction for the id {}; do the files belong together?",
                         records::excerpt(example.id)));
      }
      joined_.push_back(found->second);
    }
  }

  void join_in_order() {
    if (rows_.size() != data_.size()) {
      fail(fmt::format("there are {} predictions for {} labelled rows; give one for each, or ids in both files",
                       rows_.size(), data_.size()));
    }
    for (const Row& row : rows_) joined_.push_back(&row);
  }

  std::optional<size_t> prediction_column() const {
    for (const std::string_view name : kPredictionNames) {
      if (const auto field = records::find_column(layout_, name)) return field->index;
    }
    return std::nullopt;
  }

  // A field of `seemly classify`'s result. Beside other results, a column of that bare name may be the gold label.
  std::optional<size_t> result_column(std::initializer_list<std::string> names) const {
    const auto ours = [](const records::Column& column) { return column.name.starts_with("seemly"); };
    const bool prefixed = std::ranges::any_of(layout_.columns, ours);
    if (!prefixed && prediction_column()) return std::nullopt;
    for (size_t index = 0; index < layout_.columns.size(); ++index) {
      const records::Column& column = layout_.columns[index];
      if (prefixed != ours(column)) continue;
      const std::string name = column.name.substr(std::min(column.name.size(), prefixed ? sizeof("seemly") : 0));
      if (std::ranges::find(names, name) != names.end()) return index;
    }
    return std::nullopt;
  }

  size_t label_column() const {
    if (data_.outputs.heads.size() > 1) fail("a file of labels answers one question; choose it with --label");
    if (const std::optional<size_t> column = prediction_column()) return *column;
    if (layout_.columns.size() == (id_ ? 2 : 1)) return id_ && id_->index == 0 ? 1 : 0;
    fail(fmt::format("cannot tell which column holds the predictions; {}. Call it 'prediction'",
                     records::list_columns(layout_)));
  }

  std::vector<float> shares_of_yes(size_t column, const Answers& answers) const {
    dataset::LabelColumn labels(layout_.columns[column].name, "");
    for (const size_t row : answers.rows) labels.add(joined_[row]->cells[column], layout_, joined_[row]->line);
    const Scheme scheme = labels.scheme();
    const Scheme own = answers.question == model::kTargeted ? Scheme::kTargeted : Scheme::kOffensive;
    const bool plain = scheme == Scheme::kYesNo || scheme == own;
    if (!plain && positive_.empty()) {
      fail(fmt::format("the predictions are {}; expected {} and {}, or scores from 0 to 1", labels.list_values(),
                       answers.classes[1], answers.classes[0]));
    }
    // Our own verdicts and scores mean the same whatever the data calls yes.
    const bool in_data_terms = !plain || (labels.has_any_of(positive_) && !result_column({"flagged"}));
    std::vector<float> shares = in_data_terms ? labels.read_as_yes_for(positive_) : labels.read_as(scheme);
    for (size_t row = 0; row < shares.size(); ++row) {
      if (std::isnan(shares[row]))
        fail(fmt::format("line {}: the prediction is empty", joined_[answers.rows[row]]->line));
    }
    return shares;
  }

  static std::vector<Label> decided(const std::vector<float>& shares) {
    std::vector<Label> labels(shares.size());
    std::ranges::transform(shares, labels.begin(), [](float share) { return share >= kEven ? 1 : 0; });
    return labels;
  }

  void take_scores(const std::vector<size_t>& columns, Answers& answers) const {
    for (const size_t column : columns) answers.scores.push_back(shares_of_yes(column, answers));
    if (answers.binary) {
      answers.predicted = decided(answers.scores[0]);
      answers.scores.push_back(answers.scores[0]);
      for (float& share : answers.scores[0]) share = 1 - share;
      if (std::ranges::all_of(answers.scores[1], [](float share) { return share == 0 || share == 1; }))
        answers.scores.clear();
      return;
    }
    for (size_t row = 0; row < answers.size(); ++row) {
      const auto best = std::ranges::max_element(answers.scores, {}, [&](const auto& scores) { return scores[row]; });
      answers.predicted.push_back(best - answers.scores.begin());
    }
  }

  void take_classes(size_t column, const model::Head& head, Answers& answers) const {
    // A class goes by its name in reports and in the data, where the number 2 becomes QUESTION_2.
    std::map<std::string, Label> places;
    for (Label place = 0; place < answers.classes.size(); ++place) {
      places[records::fold(answers.classes[place])] =
          places[records::fold(data_.outputs.scores[head.first + place].name)] = place;
    }
    for (const size_t row : answers.rows) {
      const std::string& label = joined_[row]->cells[column];
      auto found = places.find(records::fold(label));
      if (found == places.end()) found = places.find(records::fold(answers.question + label));
      if (found == places.end()) {
        fail(fmt::format("line {}: the prediction is {}; expected one of the data's classes, such as {}",
                         joined_[row]->line, records::excerpt(label), records::excerpt(answers.classes[0])));
      }
      answers.predicted.push_back(found->second);
    }
  }

  const dataset::Dataset& data_;
  const std::vector<std::string>& positive_;
  records::Layout layout_;
  std::optional<Field> id_;
  std::vector<Row> rows_;
  std::vector<const Row*> joined_;  // For each row of the data.
};

}  // namespace

std::vector<Answers> read_predictions(const std::filesystem::path& path, const dataset::Dataset& data,
                                      const std::vector<std::string>& positive) {
  const PredictionFile file(path, data, positive);
  std::vector<Answers> all;
  all.reserve(data.outputs.heads.size());
  for (const model::Head& head : data.outputs.heads) all.push_back(file.answers_for(head));
  return all;
}

}  // namespace seemly::evaluate
