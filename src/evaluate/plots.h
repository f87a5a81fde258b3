// Plots of a system's scores, as SVG elements to be styled by the page. Class i is drawn with the CSS class "ci".

#ifndef SEEMLY_EVALUATE_PLOTS_H_
#define SEEMLY_EVALUATE_PLOTS_H_

#include <string>

#include "evaluate/answers.h"

namespace seemly::evaluate {

inline constexpr Label kPlotColours = 6;

// A ring marks where the system's own answers lie.
std::string precision_recall_plot(const Answers& answers);

// A dot's area grows with its rows.
std::string calibration_plot(const Answers& answers);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_PLOTS_H_
