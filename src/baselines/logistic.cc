#include <fmt/core.h>
#include <linear.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "baselines/linear.h"
#include "baselines/linear_model.h"
#include "seemly/error.h"

namespace seemly::baselines {
namespace {

constexpr double kTolerance = 1e-4;
constexpr float kCertain = 10;  // The logit of a score whose rows all agree.

using Row = std::vector<feature_node>;

std::vector<float> inverse_document_frequencies(const Corpus& corpus) {
  std::vector<float> idf(corpus.lexicon.size());
  for (WordIds ids : corpus.texts) {
    std::sort(ids.begin(), ids.end());
    std::for_each(ids.begin(), std::unique(ids.begin(), ids.end()), [&](uint32_t id) { ++idf[id]; });
  }
  for (float& value : idf) value = std::log((1.0 + corpus.texts.size()) / (1 + value)) + 1;
  return idf;
}

// Features count from 1, and the last is the constant whose weight is the bias.
Row row_of(const WordIds& ids, std::span<const float> idf) {
  std::vector<Feature> features;
  for (const uint32_t id : ids) features.push_back({id, 1});
  weigh_by_tf_idf(idf, features);
  Row row;
  for (const Feature& feature : features) row.push_back({static_cast<int>(feature.word + 1), feature.value});
  std::sort(row.begin(), row.end(), [](const feature_node& a, const feature_node& b) { return a.index < b.index; });
  row.insert(row.end(), {{static_cast<int>(idf.size() + 1), 1}, {-1, 0}});
  return row;
}

// `answers` are 1 or -1.
void fit_score(std::vector<feature_node*>& rows, std::vector<double>& answers, const LogisticOptions& options,
               size_t score, LinearModel& linear) {
  const double total = answers.size();
  const double yes = std::count(answers.begin(), answers.end(), 1);
  if (yes == 0 || yes == total) {
    linear.bias[score] = yes == 0 ? -kCertain : kCertain;
    return;
  }
  const int words = linear.idf.size();
  int labels[] = {1, -1};
  double balance[] = {total / 2 / yes, total / 2 / (total - yes)};
  const problem task = {static_cast<int>(rows.size()), words + 1, answers.data(), rows.data(), 1};
  const parameter settings = {L2R_LR,  kTolerance, options.cost, options.class_weights ? 2 : 0, labels,
                              balance, 0,          nullptr};
  if (const char* fault = check_parameter(&task, &settings)) throw UsageError(fmt::format("liblinear: {}", fault));

  const auto destroy = [](::model* fitted) { free_and_destroy_model(&fitted); };
  const std::unique_ptr<::model, decltype(destroy)> fitted(::train(&task, &settings), destroy);
  const int yes_place = fitted->label[0] == 1 ? 0 : 1;
  for (int word = 0; word < words; ++word) {
    linear.weights[word * linear.bias.size() + score] = get_decfun_coef(fitted.get(), word + 1, yes_place);
  }
  linear.bias[score] = get_decfun_bias(fitted.get(), yes_place);
}

}  // namespace

model::ModelFile fit_logistic(const dataset::Dataset& data, const LogisticOptions& options) {
  static std::once_flag silenced;
  std::call_once(silenced, set_print_string_function, [](const char* /*message*/) {});

  const Corpus corpus(data);
  LinearModel linear(data, corpus);
  linear.info.system = kLogistic;
  linear.info.training["cost"] = fmt::format("{}", options.cost);
  linear.idf = inverse_document_frequencies(corpus);
  std::vector<Row> all_rows;
  all_rows.reserve(data.size());
  for (const WordIds& ids : corpus.texts) all_rows.push_back(row_of(ids, linear.idf));

  for (const model::Head& head : data.outputs.heads) {
    for (size_t place = 0; place < head.size; ++place) {
      std::vector<feature_node*> rows;
      std::vector<double> answers;
      for (size_t row = 0; row < data.size(); ++row) {
        if (!data.examples[row].has(head)) continue;
        rows.push_back(all_rows[row].data());
        answers.push_back(data.examples[row].answer(head) == (head.binary() ? 1 : place) ? 1 : -1);
      }
      fit_score(rows, answers, options, head.first + place, linear);
    }
  }
  return linear.package(corpus);
}

}  // namespace seemly::baselines
