#ifndef SEEMLY_EVALUATE_SUMMARY_H_
#define SEEMLY_EVALUATE_SUMMARY_H_

#include <optional>
#include <string>
#include <vector>

#include "evaluate/answers.h"
#include "metrics/ranking.h"
#include "metrics/resampling.h"

namespace seemly::evaluate {

struct Figure {
  double value = 0;
  metrics::Interval interval;  // 95%, by the bootstrap.
};

// A class, or an average of classes.
struct Line {
  std::string name;
  Figure precision;
  Figure recall;
  Figure f1;
  size_t support = 0;
};

struct Comparison {
  double rival_macro_f1 = 0;
  metrics::PairedTest test;
};

struct PrecisionSearch {
  double wanted = 0;
  std::optional<metrics::OperatingPoint> found;  // Empty when no threshold is that precise.
};

// How well one question was answered.
struct Summary {
  Summary(Answers given, const metrics::Resampling& resampling);

  // `rival` answers the same rows.
  void compare_with(const Answers& rival, const metrics::Resampling& resampling);

  Answers answers;
  metrics::Confusion confusion;
  std::vector<Line> classes;
  Line macro;
  Line weighted;
  Figure accuracy;
  std::optional<Figure> roc_auc;  // With several classes, the mean of each against the rest.

  std::optional<Comparison> comparison;
  std::optional<PrecisionSearch> precision_search;
  std::vector<double> fold_macro_f1;  // From cross-validation, whose other figures pool the folds.
};

struct Evaluation {
  // Adds to each yes/no question the threshold that reaches a precision. Throws UsageError if none has scores.
  void search_precision(double wanted);

  std::string system;
  std::string rival;  // Empty unless two systems are compared.
  std::string source;
  size_t skipped = 0;
  std::vector<Summary> summaries = {};
};

struct Spread {
  double mean = 0;
  double deviation = 0;  // Of the sample; 0 for one value.
};

Spread spread_of(std::span<const double> values);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_SUMMARY_H_
