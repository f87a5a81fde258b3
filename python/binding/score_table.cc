#include "score_table.h"

#include <algorithm>
#include <cmath>

namespace seemly::binding {
namespace {

using Kind = ScoreTable::Kind;

// In the order of Kind.
constexpr std::string_view kVerdictFields[] = {"flagged", "target", "unfamiliar", "blocked"};
constexpr std::string_view kScorePrefix = "scores.";

std::optional<Kind> verdict_field(std::string_view name) {
  const auto* const found = std::ranges::find(kVerdictFields, name);
  return found == std::end(kVerdictFields) ? std::nullopt : std::optional(static_cast<Kind>(found - kVerdictFields));
}

Code verdict_code(Kind kind, const Result& result) {
  if (kind == Kind::kFlagged) return code_of(result.flagged);
  if (kind == Kind::kTarget) return code_of(result.target);
  return static_cast<Code>(kind == Kind::kBlocked ? result.blocked : result.unfamiliar);
}

}  // namespace

ScoreTable::ScoreTable(const Classifier& classifier, const std::vector<std::string>& fields, size_t row_count)
    : rows(row_count) {
  const auto add = [&](Column column) {
    if (std::ranges::count(columns, column.name, &Column::name) == 0) columns.push_back(std::move(column));
  };
  const auto add_score = [&](size_t score) {
    const std::string& name = classifier.score_names()[score];
    add({verdict_field(name) ? std::string(kScorePrefix) + name : name, Kind::kScore, score});
  };
  const std::vector<std::string> usual = {"flagged", "target", "unfamiliar", "scores"};
  for (const std::string& name : fields.empty() ? usual : fields) {
    if (const std::optional<Kind> kind = verdict_field(name)) {
      add({name, *kind});
    } else if (name == "scores") {
      for (size_t score = 0; score < classifier.score_names().size(); ++score) add_score(score);
    } else {
      add_score(classifier.score_index(name.substr(name.starts_with(kScorePrefix) ? kScorePrefix.size() : 0)));
    }
  }

  const size_t score_columns = std::ranges::count(columns, Kind::kScore, &Column::kind);
  all_scores_.resize(score_columns * rows);
  all_codes_.resize((columns.size() - score_columns) * rows);
  size_t scores_given = 0;
  size_t codes_given = 0;
  for (Column& column : columns) {
    if (column.kind == Kind::kScore) {
      column.scores = std::span(all_scores_).subspan(rows * scores_given++, rows);
    } else {
      column.codes = std::span(all_codes_).subspan(rows * codes_given++, rows);
    }
  }
}

void ScoreTable::fill(size_t first_row, std::span<const std::string_view> texts, std::span<const Result> results) {
  for (Column& column : columns) {
    if (column.kind == Kind::kScore) {
      float* const scores = &column.scores[first_row];
      for (size_t i = 0; i < texts.size(); ++i)
        scores[i] = texts[i].data() != nullptr ? results[i].scores[column.score] : NAN;
    } else {
      Code* const codes = &column.codes[first_row];
      for (size_t i = 0; i < texts.size(); ++i)
        codes[i] = texts[i].data() != nullptr ? verdict_code(column.kind, results[i]) : kNull;
    }
  }
}

}  // namespace seemly::binding
