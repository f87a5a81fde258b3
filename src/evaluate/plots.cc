#include "evaluate/plots.h"

#include <fmt/core.h>

#include <cmath>

#include "metrics/ranking.h"

namespace seemly::evaluate {
namespace {

constexpr double kLeft = 48;
constexpr double kTop = 12;
constexpr double kSide = 260;
constexpr int kTicks = 5;

double x_of(double share) { return kLeft + kSide * share; }
double y_of(double share) { return kTop + kSide * (1 - share); }
std::string point(double x, double y) { return fmt::format("{:.0f},{:.0f} ", x_of(x), y_of(y)); }

std::string polyline(std::string_view style, std::string_view points) {
  return fmt::format(R"(<polyline class="{}" points="{}"/>)", style, points);
}

std::string circle(std::string_view style, double x, double y, double radius) {
  return fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", style, x_of(x), y_of(y), radius);
}

std::string series(Label label, std::string_view marks) {
  return fmt::format(R"(<g class="c{}">{}</g>)", label % kPlotColours, marks);
}

// Both axes run from 0 to 1.
std::string plot(std::string_view x_name, std::string_view y_name, std::string_view marks) {
  std::string svg = fmt::format(R"(<svg viewBox="0 0 322 316" role="img" aria-label="{} against {}">)", y_name, x_name);
  for (int tick = 0; tick <= kTicks; ++tick) {
    const double at = static_cast<double>(tick) / kTicks;
    svg += polyline("grid", point(at, 0) + point(at, 1)) + polyline("grid", point(0, at) + point(1, at));
    svg += fmt::format(R"(<text x="{0:.0f}" y="{1}">{4:.1f}</text><text x="{2}" y="{3:.0f}">{4:.1f}</text>)", x_of(at),
                       y_of(0) + 17, kLeft - 16, y_of(at) + 4, at);
  }
  svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", x_of(0.5), y_of(0) + 37, x_name);
  svg += fmt::format(R"svg(<text transform="translate(12 {}) rotate(-90)">{}</text>)svg", y_of(0.5), y_name);
  return fmt::format("{}{}</svg>", svg, marks);
}

}  // namespace

std::string precision_recall_plot(const Answers& answers) {
  const metrics::Confusion confusion = answers.confusion();
  std::string marks;
  for (const Label label : answers.ranked_classes()) {
    if (confusion.support(label) == 0) continue;
    std::string points;
    for (const auto& step : metrics::Ranking(answers.gold_is(label), answers.scores[label]).precision_recall_curve()) {
      // Points that share a pixel are drawn once, which bounds the page's size.
      const std::string next = point(step.recall, step.precision);
      if (points.find(' ' + next, points.size() - std::min<size_t>(points.size(), 64)) == std::string::npos)
        points += next;
    }
    const metrics::Quality own = confusion.of(label);
    marks += series(label, polyline("curve", points) + circle("ring", own.recall, own.precision, 5));
  }
  return plot("Recall", "Precision", marks);
}

std::string calibration_plot(const Answers& answers) {
  std::string marks = polyline("ideal", point(0, 0) + point(1, 1));
  for (const Label label : answers.ranked_classes()) {
    std::string points;
    std::string dots;
    for (const metrics::CalibrationBin& bin : metrics::calibration(answers.gold_is(label), answers.scores[label])) {
      points += point(bin.mean_score, bin.yes_share);
      dots += circle("dot", bin.mean_score, bin.yes_share, 2 + 9 * std::sqrt(1.0 * bin.rows / answers.size()));
    }
    marks += series(label, polyline("curve", points) + dots);
  }
  return plot("Mean score", "Share in the class", marks);
}

}  // namespace seemly::evaluate
