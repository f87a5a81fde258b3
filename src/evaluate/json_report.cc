#include <nlohmann/json.hpp>

#include "evaluate/report.h"

namespace seemly::evaluate {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const metrics::Interval& interval) { return {interval.low, interval.high}; }

void put(Json& object, const std::string& name, const Figure& figure) {
  object[name] = figure.value;
  object[name + "_interval"] = json_of(figure.interval);
}

Json json_of(const Line& line) {
  Json object;
  put(object, "precision", line.precision);
  put(object, "recall", line.recall);
  put(object, "f1", line.f1);
  object["support"] = line.support;
  return object;
}

Json json_of(const PrecisionSearch& search) {
  Json object = {{"wanted", search.wanted}, {"threshold", nullptr}};
  if (search.found) {
    object["threshold"] = search.found->threshold;
    object["precision"] = search.found->precision;
    object["recall"] = search.found->recall;
    object["flagged"] = search.found->flagged;
  }
  return object;
}

Json json_of(const Summary& summary) {
  Json object = {{"rows", summary.answers.size()}};
  for (const Line& line : summary.classes) object["classes"][line.name] = json_of(line);
  object["macro"] = json_of(summary.macro);
  object["weighted"] = json_of(summary.weighted);
  put(object, "accuracy", summary.accuracy);
  object["roc_auc"] = nullptr;
  if (summary.roc_auc) put(object, "roc_auc", *summary.roc_auc);
  for (Label gold = 0; gold < summary.confusion.classes(); ++gold) {
    for (Label predicted = 0; predicted < summary.confusion.classes(); ++predicted) {
      object["confusion"][gold][predicted] = summary.confusion.count(gold, predicted);
    }
  }
  if (!summary.fold_macro_f1.empty()) object["fold_macro_f1"] = summary.fold_macro_f1;
  if (summary.comparison) {
    object["comparison"] = {{"rival_macro_f1", summary.comparison->rival_macro_f1},
                            {"difference", summary.comparison->test.difference},
                            {"difference_interval", json_of(summary.comparison->test.interval)},
                            {"p_value", summary.comparison->test.p_value}};
  }
  if (summary.precision_search) object["precision_search"] = json_of(*summary.precision_search);
  return object;
}

}  // namespace

std::string json_report(const Evaluation& evaluation) {
  Json object = {{"system", evaluation.system}, {"data", evaluation.source}, {"skipped", evaluation.skipped}};
  if (!evaluation.rival.empty()) object["rival"] = evaluation.rival;
  for (const Summary& summary : evaluation.summaries) object["heads"][summary.answers.question] = json_of(summary);
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace seemly::evaluate
