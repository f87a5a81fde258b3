// An evaluation for a terminal, for a program and for a browser.

#ifndef SEEMLY_EVALUATE_REPORT_H_
#define SEEMLY_EVALUATE_REPORT_H_

#include <string>
#include <vector>

#include "evaluate/summary.h"
#include "evaluate/table.h"

namespace seemly::evaluate {

std::string text_report(const Evaluation& evaluation);
std::string json_report(const Evaluation& evaluation);

// One page that loads nothing else. It quotes the texts of the most confident mistakes.
std::string html_report(const Evaluation& evaluation, const dataset::Dataset& data);

// The parts that the terminal and the page share.
std::string title_of(const Evaluation& evaluation);
Table figures_table(const Summary& summary);
std::vector<std::string> findings(const Evaluation& evaluation, const Summary& summary);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_REPORT_H_
