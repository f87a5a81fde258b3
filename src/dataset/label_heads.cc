#include "dataset/label_heads.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::dataset {
namespace {

// A head on its way: a yes/no score, or classes.
struct Labels {
  std::string name;
  bool named = false;                      // By the user or by its values, not just after its column.
  std::vector<std::string> classes = {};   // Empty for yes/no.
  std::vector<std::vector<float>> values;  // For each score, for each row.
};

// "prompt.Severe Toxicity" gives severe_toxicity.
std::string score_name(std::string_view column) {
  const size_t dot = column.rfind('.');
  if (dot != std::string_view::npos && !records::parse_number(column.substr(dot + 1))) column.remove_prefix(dot + 1);
  std::string name = records::normalised(column);
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::vector<std::vector<float>> one_hot(const std::vector<float>& places, size_t classes) {
  std::vector<std::vector<float>> values(classes, places);
  for (size_t place = 0; place < classes; ++place) {
    for (float& value : values[place]) {
      if (!std::isnan(value)) value = value == static_cast<float>(place) ? 1 : 0;
    }
  }
  return values;
}

std::vector<std::string> target_classes() { return {std::begin(model::kTargetScores), std::end(model::kTargetScores)}; }

Labels read_column(const LabelColumn& column, const std::vector<std::string>& positive, bool alone) {
  const Scheme scheme = column.scheme();
  Labels labels{.name = score_name(column.name()), .values = {}};
  const auto name_it = [&](std::string_view name) {
    labels.name = name;
    labels.named = true;
  };
  if ((alone || scheme == Scheme::kClasses) && column.has_any_of(positive)) {
    labels.values = {column.read_as_yes_for(positive)};
  } else if (scheme == Scheme::kClasses) {
    const std::vector<float> places = column.read_as_classes(labels.classes);
    labels.values = one_hot(places, labels.classes.size());
  } else if (scheme == Scheme::kTarget) {
    name_it(model::kTargetHead);
    labels.classes = target_classes();
    labels.values = one_hot(column.read_as(scheme), labels.classes.size());
  } else {
    if (scheme != Scheme::kYesNo) name_it(scheme == Scheme::kOffensive ? model::kOffensive : model::kTargeted);
    labels.values = {column.read_as(scheme)};
  }
  if (!column.score().empty()) name_it(column.score());
  return labels;
}

// Three yes/no columns called individual, group and other become the one head of level C.
void join_target_shares(std::vector<Labels>& heads) {
  const auto find = [&](std::string_view name) {
    return std::ranges::find_if(heads, [&](const Labels& head) { return head.name == name && head.classes.empty(); });
  };
  if (std::ranges::any_of(model::kTargetScores, [&](std::string_view name) { return find(name) == heads.end(); }))
    return;

  Labels target{std::string(model::kTargetHead), true, target_classes(), {}};
  for (const std::string_view name : model::kTargetScores) target.values.push_back(std::move(find(name)->values[0]));
  for (size_t row = 0; row < target.values[0].size(); ++row) {
    const float sum = target.values[0][row] + target.values[1][row] + target.values[2][row];
    for (std::vector<float>& shares : target.values) shares[row] = sum > 0 ? shares[row] / sum : NAN;
  }
  *find(model::kTargetScores[0]) = std::move(target);
  heads.erase(find(model::kTargetScores[1]));
  heads.erase(find(model::kTargetScores[2]));
}

void name_lone_yes_no(std::vector<Labels>& heads, const model::Outputs* known) {
  const auto is_yes_no = [](const Labels& head) { return head.classes.empty() && head.name != model::kTargeted; };
  if (std::ranges::count_if(heads, is_yes_no) != 1) return;
  Labels& lone = *std::ranges::find_if(heads, is_yes_no);
  if (!lone.named && (known == nullptr || known->find_head(lone.name) == nullptr)) lone.name = model::kOffensive;
}

void check_positive(const std::vector<LabelColumn>& columns, const std::vector<std::string>& positive) {
  // One value of several may be absent from a small file, but none at all is a typing mistake.
  if (positive.empty() || columns.empty()) return;
  if (std::ranges::any_of(columns, [&](const LabelColumn& column) { return column.has_any_of(positive); })) return;
  throw Error(fmt::format("no label is {}, which --positive names; the column {} has {}", records::excerpt(positive[0]),
                          records::excerpt(columns[0].name()), columns[0].list_values()));
}

}  // namespace

std::vector<records::Field> find_label_columns(const records::Layout& layout,
                                               const std::vector<records::Field>& taken) {
  std::vector<records::Field> called_label, levels, yes_no, others;
  std::set<Scheme> levels_seen;
  for (size_t index = 0; index < layout.columns.size(); ++index) {
    const records::Column& column = layout.columns[index];
    const auto is_this = [&](const records::Field& field) { return field.path == column.name; };
    if (column.container || column.name.starts_with("seemly") || std::ranges::any_of(taken, is_this)) continue;
    LabelColumn sample(column.name, "");
    for (const std::string& value : column.sample) sample.add(value, layout, 0);
    const records::Field field{column.name, index};
    const std::string name = records::fold(column.name);
    if (name == "label" || name == "labels") called_label.push_back(field);
    if (!sample.has_labels() || column.name.empty()) continue;
    others.push_back(field);
    const Scheme scheme = sample.scheme();
    if (scheme == Scheme::kYesNo) yes_no.push_back(field);
    if (scheme != Scheme::kYesNo && scheme != Scheme::kClasses) {
      levels.push_back(field);
      levels_seen.insert(scheme);
    }
  }
  if (called_label.size() == 1) return called_label;
  if (!levels.empty() && levels.size() == levels_seen.size() && (yes_no.empty() || levels.size() > 1)) return levels;
  if (levels.empty() && yes_no.size() == 1) return yes_no;
  if (others.size() == 1) return others;
  throw Error(
      fmt::format("{}: cannot tell which column holds the labels; {}. Name it with --label, or join a file of "
                  "labels with --gold",
                  layout.name, records::list_columns(layout)));
}

void add_labels(const std::vector<LabelColumn>& columns, const std::vector<std::string>& positive,
                const model::Outputs* known, Dataset& data) {
  check_positive(columns, positive);
  std::vector<Labels> heads;
  heads.reserve(columns.size());
  for (const LabelColumn& column : columns) heads.push_back(read_column(column, positive, columns.size() == 1));
  join_target_shares(heads);
  name_lone_yes_no(heads, known);

  for (const Labels& head : heads) {
    for (const std::string& name : head.classes.empty() ? std::vector{head.name} : head.classes) {
      if (!data.outputs.find_score(name)) continue;
      throw Error(
          fmt::format("two labels would both give the score {}; rename one with --label COLUMN=SCORE, or use "
                      "--positive",
                      records::excerpt(name)));
    }
    head.classes.empty() ? data.outputs.add_binary(head.name) : data.outputs.add_classes(head.name, head.classes);
  }
  for (size_t row = 0; row < data.size(); ++row) {
    std::vector<float>& labels = data.examples[row].labels;
    labels.reserve(data.outputs.scores.size());
    for (const Labels& head : heads) {
      for (const std::vector<float>& values : head.values) labels.push_back(values[row]);
    }
  }
}

}  // namespace seemly::dataset
