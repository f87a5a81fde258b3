#include <fmt/core.h>

#include "evaluate/report.h"

namespace seemly::evaluate {
namespace {

constexpr double kSignificance = 0.05;

std::string with_interval(const Figure& figure) {
  return fmt::format("{:.4f} [{:.3f}, {:.3f}]", figure.value, figure.interval.low, figure.interval.high);
}

Table confusion_table(const Summary& summary) {
  Table table = {{"gold \\ predicted"}};
  for (Label gold = 0; gold < summary.confusion.classes(); ++gold) {
    table[0].push_back(summary.answers.classes[gold]);
    table.push_back({summary.answers.classes[gold]});
    for (Label predicted = 0; predicted < summary.confusion.classes(); ++predicted) {
      table.back().push_back(std::to_string(summary.confusion.count(gold, predicted)));
    }
  }
  return table;
}

std::string describe(const Comparison& comparison, std::string_view rival) {
  const metrics::PairedTest& test = comparison.test;
  return fmt::format("Against {} (macro-F1 {:.4f}): {:+.4f} [{:+.3f}, {:+.3f}], p = {:.3f}, {}.", rival,
                     comparison.rival_macro_f1, test.difference, test.interval.low, test.interval.high, test.p_value,
                     test.p_value < kSignificance ? "unlikely to be chance" : "which could be chance");
}

std::string describe(const PrecisionSearch& search) {
  if (!search.found) return fmt::format("No threshold reaches a precision of {}.", search.wanted);
  // In full, because a rounded threshold would flag other rows.
  return fmt::format("For a precision of {}, use the threshold {}: precision {:.4f} and recall {:.4f}, from {} rows.",
                     search.wanted, search.found->threshold, search.found->precision, search.found->recall,
                     search.found->flagged);
}

}  // namespace

std::string title_of(const Evaluation& evaluation) {
  return fmt::format("Evaluation of {} on {}", evaluation.system, evaluation.source);
}

Table figures_table(const Summary& summary) {
  Table table = {{"", "precision", "recall", "F1", "rows"}};
  const auto add = [&](const Line& line) {
    table.push_back({line.name, with_interval(line.precision), with_interval(line.recall), with_interval(line.f1),
                     std::to_string(line.support)});
  };
  for (const Line& line : summary.classes) add(line);
  add(summary.macro);
  add(summary.weighted);
  table.push_back({"accuracy", "", "", with_interval(summary.accuracy), ""});
  if (summary.roc_auc) table.push_back({"ROC-AUC", "", "", with_interval(*summary.roc_auc), ""});
  return table;
}

std::vector<std::string> findings(const Evaluation& evaluation, const Summary& summary) {
  std::vector<std::string> sentences;
  if (!summary.fold_macro_f1.empty()) {
    const Spread spread = spread_of(summary.fold_macro_f1);
    sentences.push_back(
        fmt::format("Macro-F1 over {} folds: mean {:.4f}, standard deviation {:.4f}. The table pools them.",
                    summary.fold_macro_f1.size(), spread.mean, spread.deviation));
  }
  if (summary.comparison) sentences.push_back(describe(*summary.comparison, evaluation.rival));
  if (summary.precision_search) sentences.push_back(describe(*summary.precision_search));
  return sentences;
}

std::string text_report(const Evaluation& evaluation) {
  std::string text = title_of(evaluation) + ", with 95% bootstrap intervals\n";
  if (evaluation.skipped > 0)
    text += fmt::format("Rows left out for want of a text or a label: {}\n", evaluation.skipped);
  for (const Summary& summary : evaluation.summaries) {
    text += fmt::format("\n{}\n{}\n{}", summary.answers.question, aligned(figures_table(summary)),
                        aligned(confusion_table(summary)));
    for (const std::string& sentence : findings(evaluation, summary)) text += fmt::format("\n  {}\n", sentence);
  }
  return text;
}

}  // namespace seemly::evaluate
