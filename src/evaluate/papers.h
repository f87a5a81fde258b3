// What the reruns of the two papers share.

#ifndef SEEMLY_EVALUATE_PAPERS_H_
#define SEEMLY_EVALUATE_PAPERS_H_

#include <functional>
#include <optional>

#include "evaluate/answers.h"
#include "evaluate/reproduce.h"
#include "evaluate/summary.h"

namespace seemly::evaluate {

// One of OLID's three questions: 'a', 'b' or 'c'.
struct Level {
  Level(const std::filesystem::path& folder, char letter);

  dataset::Dataset training;
  dataset::Dataset test;
};

// One system's results, a confusion matrix for each seed.
struct Runs {
  Spread spread(const std::function<double(const metrics::Confusion&)>& figure) const;
  metrics::Quality mean(const std::function<metrics::Quality(const metrics::Confusion&)>& quality) const;
  metrics::Quality of(Label label) const;
  metrics::Quality macro() const { return mean(&metrics::Confusion::macro); }

  std::vector<metrics::Confusion> confusions;
};

// JTML gives percentages with two decimals, and Hope shares with four.
enum class Scale { kPercent, kShare };

// "ours (theirs)". `ours` is a share, and `theirs` is as printed.
std::string beside(double ours, std::optional<double> theirs, Scale scale);

// A table's row: the name, then precision, recall and F1.
std::vector<std::string> quality_row(std::string name, const metrics::Quality& ours,
                                     const std::optional<metrics::Quality>& theirs, Scale scale);

std::string reproduce_jtml(const ReproduceOptions& options, const Progress& progress);
std::string reproduce_hope(const ReproduceOptions& options);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_PAPERS_H_
