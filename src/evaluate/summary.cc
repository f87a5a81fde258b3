#include "evaluate/summary.h"

#include <fmt/core.h>

#include <cmath>

namespace seemly::evaluate {
namespace {

// NaN unless some class has rows both in it and out of it.
double mean_roc_auc(std::span<const metrics::Ranking> rankings, std::span<const uint32_t> draws) {
  double sum = 0;
  double count = 0;
  for (const metrics::Ranking& ranking : rankings) {
    const double area = ranking.roc_auc(draws);
    if (std::isnan(area)) continue;
    sum += area;
    ++count;
  }
  return count > 0 ? sum / count : NAN;
}

// In the order that Summary's constructor takes them.
std::vector<double> figures_of(const metrics::Confusion& confusion, double roc_auc) {
  std::vector<double> figures;
  const auto add = [&](const metrics::Quality& quality) {
    figures.insert(figures.end(), {quality.precision, quality.recall, quality.f1});
  };
  for (Label label = 0; label < confusion.classes(); ++label) add(confusion.of(label));
  add(confusion.macro());
  add(confusion.weighted());
  figures.insert(figures.end(), {confusion.accuracy(), roc_auc});
  return figures;
}

}  // namespace

Summary::Summary(Answers given, const metrics::Resampling& resampling)
    : answers(std::move(given)), confusion(answers.confusion()) {
  if (answers.size() == 0) throw Error(fmt::format("no row has a label for {}", answers.question));
  std::vector<metrics::Ranking> rankings;
  for (const Label label : answers.ranked_classes())
    rankings.emplace_back(answers.gold_is(label), answers.scores[label]);
  const auto resampled = [&](std::span<const uint32_t> draws) {
    return figures_of(metrics::resampled_confusion(confusion.classes(), answers.gold, answers.predicted, draws),
                      mean_roc_auc(rankings, draws));
  };
  const std::vector<double> values = figures_of(confusion, mean_roc_auc(rankings, {}));
  const std::vector<metrics::Interval> intervals = metrics::bootstrap(answers.size(), resampled, resampling);

  size_t taken = 0;
  const auto next = [&] {
    const size_t place = taken++;
    return Figure{values[place], intervals.at(place)};
  };
  const auto line = [&](const std::string& name, size_t support) {
    return Line{name, next(), next(), next(), support};
  };
  for (Label label = 0; label < confusion.classes(); ++label) {
    classes.push_back(line(answers.classes[label], confusion.support(label)));
  }
  macro = line("macro", answers.size());
  weighted = line("weighted", answers.size());
  accuracy = next();
  if (const Figure area = next(); !std::isnan(area.value)) roc_auc = area;
}

void Summary::compare_with(const Answers& rival, const metrics::Resampling& resampling) {
  Answers aligned = answers;  // Each system may know classes that the other does not.
  for (size_t row = 0; row < rival.size(); ++row) {
    aligned.predicted[row] = aligned.place_of(rival.classes[rival.predicted[row]]);
  }
  comparison = {aligned.confusion().macro().f1, metrics::paired_test(aligned.classes.size(), answers.gold,
                                                                     answers.predicted, aligned.predicted, resampling)};
}

void Evaluation::search_precision(double wanted) {
  bool searched = false;
  for (Summary& summary : summaries) {
    const Answers& answers = summary.answers;
    if (!answers.binary || answers.scores.empty()) continue;
    const auto curve = metrics::Ranking(answers.gold, answers.scores[1]).precision_recall_curve();
    summary.precision_search = {wanted, metrics::point_for_precision(curve, wanted)};
    searched = true;
  }
  if (!searched)
    throw UsageError("--precision needs scores for a yes/no question, and there are only classes or labels");
}

Spread spread_of(std::span<const double> values) {
  Spread spread;
  for (const double value : values) spread.mean += value / values.size();
  if (values.size() < 2) return spread;
  for (const double value : values) spread.deviation += (value - spread.mean) * (value - spread.mean);
  spread.deviation = std::sqrt(spread.deviation / (values.size() - 1));
  return spread;
}

}  // namespace seemly::evaluate
