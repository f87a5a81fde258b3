#ifndef SEEMLY_BINDING_SCORE_TABLE_H_
#define SEEMLY_BINDING_SCORE_TABLE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/table.h"
#include "seemly/classifier.h"

namespace seemly::binding {

// A truth value or a target in one byte.
using Code = int8_t;
inline constexpr Code kNull = -1;

template <typename T>
constexpr Code code_of(std::optional<T> value) {
  return value ? static_cast<Code>(*value) : kNull;
}

// Results by column.
class ScoreTable {
 public:
  enum class Kind { kFlagged, kTarget, kUnfamiliar, kBlocked, kScore };

  struct Column {
    std::string name;
    Kind kind;
    size_t score = 0;
    std::span<float> scores = {};  // For kScore; NaN where the text is null.
    std::span<Code> codes = {};    // For the other kinds.
  };

  // With no `fields`: the verdict and every score. Throws UsageError for a field that is unknown.
  ScoreTable(const Classifier& classifier, const std::vector<std::string>& fields, size_t row_count);
  ScoreTable(ScoreTable&&) = default;

  // Threads may fill different rows at once.
  void fill(size_t first_row, std::span<const std::string_view> texts, std::span<const Result> results);

  size_t rows;
  std::vector<Column> columns;

 private:
  // The columns share these, which puts even a small table on huge pages.
  Table<float> all_scores_;
  Table<Code> all_codes_;
};

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_SCORE_TABLE_H_
