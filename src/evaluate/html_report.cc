#include <fmt/core.h>

#include <algorithm>

#include "evaluate/plots.h"
#include "evaluate/report.h"
#include "text/characters.h"

namespace seemly::evaluate {
namespace {

constexpr size_t kMistakesOfAClass = 10;
constexpr size_t kLongestQuotation = 1000;

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1c2330; --faint: #5d6675; --rule: #dde1e8; --paper: #fff }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e9ef; --faint: #9aa3b2; --rule: #343b48; --paper: #14181f } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 64rem;
  margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; overflow-wrap: anywhere } h2 { margin-top: 2.5rem; border-bottom: 2px solid var(--rule) }
h3 { font-size: 1rem; margin-bottom: .4rem } .note { color: var(--faint); font-size: .85rem; margin: .3rem 0 }
.scroll { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap;
  vertical-align: top }
th:first-child, .mistakes th { text-align: left } .mistakes td { text-align: left }
.mistakes td:last-child { white-space: pre-wrap; overflow-wrap: anywhere; width: 100%; min-width: 14rem;
  unicode-bidi: plaintext }
@media (max-width: 48rem) { .figures td { white-space: normal; font-size: .8rem; padding: .35rem .2rem } }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); gap: 0 2rem }
.panels > div { min-width: 0 } .matrix th, .matrix td { text-align: center; padding: 1rem .5rem; border: 0 }
svg { max-width: 22rem } svg text { font-size: 12px; fill: var(--faint); text-anchor: middle } polyline { fill: none }
.grid { stroke: var(--rule) } .ideal { stroke: var(--faint); stroke-dasharray: 4 }
.curve, .ring { stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
.ring { fill: var(--paper) } .dot { fill: currentColor }
.c0 { color: #d9730d } .c1 { color: #2f7de1 } .c2 { color: #1a9a6c }
.c3 { color: #c4529d } .c4 { color: #8b6fe0 } .c5 { color: #96861c }
</style>
)";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char byte : text) {
    const bool special = std::string_view("&<>\"'").find(byte) != std::string_view::npos;
    html += special ? fmt::format("&#{};", static_cast<int>(byte)) : std::string(1, byte);
  }
  return html;
}

std::string shortened(std::string_view text) {
  if (text.size() <= kLongestQuotation) return std::string(text);
  size_t end = kLongestQuotation;
  while (end > 0 && text::is_continuation(text[end])) --end;
  return fmt::format("{} …", text.substr(0, end));
}

std::string framed(std::string_view style, std::string_view rows) {
  return fmt::format(R"(<div class="scroll"><table class="{}">{}</table></div>)", style, rows);
}

std::string html_of(const Table& table, std::string_view style) {
  std::string rows;
  for (size_t row = 0; row < table.size(); ++row) {
    rows += "\n<tr>";
    for (size_t column = 0; column < table[row].size(); ++column) {
      rows += fmt::format("<{0}>{1}</{0}>", row == 0 || column == 0 ? "th" : "td", escaped(table[row][column]));
    }
    rows += "</tr>";
  }
  return framed(style, rows);
}

std::string confusion_matrix(const Summary& summary) {
  const metrics::Confusion& confusion = summary.confusion;
  std::string rows = "<tr><td></td>";
  for (const std::string& name : summary.answers.classes) rows += fmt::format("<th>{}</th>", escaped(name));
  for (Label gold = 0; gold < confusion.classes(); ++gold) {
    rows += fmt::format("</tr>\n<tr><th>{}</th>", escaped(summary.answers.classes[gold]));
    for (Label predicted = 0; predicted < confusion.classes(); ++predicted) {
      const size_t count = confusion.count(gold, predicted);
      rows += fmt::format(R"html(<td style="background: rgb({} / {:.2f})">{}</td>)html",
                          gold == predicted ? "47 125 225" : "217 115 13",
                          0.6 * count / std::max<size_t>(1, confusion.support(gold)), count);
    }
  }
  return framed("matrix", rows + "</tr>");
}

std::string legend(const Answers& answers) {
  std::string html;
  for (const Label label : answers.ranked_classes()) {
    html += fmt::format(R"(<b class="c{}">■ {}</b> )", label % kPlotColours, escaped(answers.classes[label]));
  }
  return html;
}

std::string panel(std::string_view title, std::string_view content, std::string_view note) {
  return fmt::format("<div><h3>{}</h3>{}<p class=\"note\">{}</p></div>\n", title, content, note);
}

Table mistakes_table(const Answers& answers, const dataset::Dataset& data) {
  const auto confidence = [&](size_t row) {
    return answers.scores.empty() ? 1 : answers.scores[answers.predicted[row]][row];
  };
  std::vector<size_t> wrong;
  for (size_t row = 0; row < answers.size(); ++row) {
    if (answers.gold[row] != answers.predicted[row]) wrong.push_back(row);
  }
  std::stable_sort(wrong.begin(), wrong.end(), [&](size_t a, size_t b) {
    return answers.gold[a] != answers.gold[b] ? answers.gold[a] < answers.gold[b] : confidence(a) > confidence(b);
  });
  Table table = {{"gold", "predicted", "confidence", "id", "text"}};
  std::vector<size_t> shown(answers.classes.size());
  for (const size_t row : wrong) {
    if (++shown[answers.gold[row]] > kMistakesOfAClass) continue;
    const dataset::Example& example = data.examples[answers.rows[row]];
    table.push_back({answers.classes[answers.gold[row]], answers.classes[answers.predicted[row]],
                     answers.scores.empty() ? "" : fmt::format("{:.3f}", confidence(row)), shortened(example.id),
                     shortened(example.text)});
  }
  return table;
}

std::string section(const Evaluation& evaluation, const Summary& summary, const dataset::Dataset& data) {
  const Answers& answers = summary.answers;
  std::string html =
      fmt::format("<h2>{}</h2>\n{}\n", escaped(answers.question), html_of(figures_table(summary), "figures"));
  for (const std::string& sentence : findings(evaluation, summary))
    html += fmt::format("<p>{}</p>\n", escaped(sentence));
  html += R"(<div class="panels">)";
  html += panel("Confusion matrix", confusion_matrix(summary), "Rows are gold classes and columns predicted ones.");
  if (!answers.scores.empty()) {
    html += panel("Precision and recall", precision_recall_plot(answers),
                  legend(answers) + "At every threshold; a ring marks the answers as given.");
    html += panel("Calibration", calibration_plot(answers),
                  legend(answers) + "Scores that are true chances lie on the dashed line.");
  }
  const Table mistakes = mistakes_table(answers, data);
  return html + fmt::format("</div>\n<h3>{}</h3>\n{}\n",
                            answers.scores.empty() ? "First mistakes" : "Most confident mistakes",
                            mistakes.size() > 1 ? html_of(mistakes, "mistakes") : "<p>None.</p>");
}

}  // namespace

std::string html_report(const Evaluation& evaluation, const dataset::Dataset& data) {
  std::string html =
      fmt::format("{0}<title>{1}</title></head>\n<body><h1>{1}</h1>\n", kHead, escaped(title_of(evaluation)));
  html += R"(<p class="note">Brackets hold 95% bootstrap intervals. This page quotes the data, which may offend.</p>)";
  for (const Summary& summary : evaluation.summaries) html += section(evaluation, summary, data);
  return html + "</body></html>\n";
}

}  // namespace seemly::evaluate
