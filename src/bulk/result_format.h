#ifndef SEEMLY_BULK_RESULT_FORMAT_H_
#define SEEMLY_BULK_RESULT_FORMAT_H_

#include <string>
#include <string_view>
#include <vector>

#include "records/layout.h"
#include "seemly/result.h"

namespace seemly::bulk {

// The one writer of results, as JSON or as a table's cells. Offsets are in code points and scores have six decimals.
// Threads may share one.
class ResultFormat {
 public:
  // With no `fields`: the verdict and every score. `detail` adds spans or sentences to either.
  // Throws UsageError, listing the fields, for one that is unknown.
  ResultFormat(const std::vector<std::string>& score_names, Detail detail = {},
               const std::vector<std::string>& fields = {});

  // What to ask the classifier for.
  Detail detail() const { return detail_; }

  // A null result is that of a record without text: its fields are null, or its cells empty.
  void append_json(std::string_view text, const Result* result, std::string& out) const;
  void append_cells(std::string_view text, const Result* result, const records::Dialect& dialect,
                    std::string& out) const;

  // The names of the cells.
  std::vector<std::string> columns() const;

 private:
  enum class Kind { kText, kFlagged, kTarget, kUnfamiliar, kBlocked, kScores, kReason, kSpans, kSentences, kShare };

  struct Field {
    Kind kind;
    std::string name;
    size_t score = 0;
  };

  // A key of the JSON object, with its colon and the comma or brace before it.
  struct Member {
    Kind kind;
    std::string opening;
    bool only_when_set = false;
  };

  struct ScorePlace {
    size_t score;
    size_t offset;  // In `scores_pattern_`.
  };

  void add_field(const std::string& name, const std::vector<std::string>& score_names);
  void plan_json(bool chosen);
  void append_value(Kind kind, std::string_view text, const Result& result, std::string& out) const;

  Detail detail_;
  std::vector<Field> fields_;
  std::vector<Member> members_;
  std::string scores_pattern_;  // The scores' object, whose digits are filled in for each result.
  std::vector<ScorePlace> score_places_;
};

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_RESULT_FORMAT_H_
