#include "train/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "metrics/ranking.h"
#include "seemly/error.h"

namespace seemly::train {
namespace {

constexpr size_t kPredictedAtOnce = 128;
constexpr size_t kFewestEpochs = 5;
constexpr size_t kMostEpochs = 40;
constexpr size_t kFewestSteps = 1500;
// A network that guesses loses about 1 for each head. One that loses this much will not recover.
constexpr float kHopelessLoss = 1e4;

double mean_auc(const Corpus& corpus, Matrix scores) {
  const model::Outputs& outputs = corpus.data.outputs;
  engine::activate(outputs, {}, scores.values);
  double sum = 0;
  double rows = 0;
  for (const model::Head& head : outputs.heads) {
    for (size_t place = 0; place < head.size; ++place) {
      std::vector<metrics::Label> gold;
      std::vector<float> predicted;
      for (size_t i = 0; i < corpus.size(); ++i) {
        const dataset::Example& example = corpus.data.examples[i];
        if (!example.has(head)) continue;
        gold.push_back(example.answer(head) == (head.binary() ? 1 : place));
        predicted.push_back(scores[i][head.first + place]);
      }
      const double auc = metrics::roc_auc(gold, predicted);
      const double weight = std::isnan(auc) ? 0 : static_cast<double>(gold.size()) / static_cast<double>(head.size);
      sum += weight > 0 ? weight * auc : 0;
      rows += weight;
    }
  }
  return sum / rows;
}

std::vector<Matrix*> weights_of(Network& network) {
  std::vector<Matrix*> weights = {&network.embeddings.own, &network.embeddings.ngrams};
  for (Parameter* parameter : network.parameters()) weights.push_back(&parameter->value);
  return weights;
}

[[noreturn]] void diverged(size_t epoch) {
  throw Error(
      fmt::format("training diverged in epoch {}: the loss is out of bounds. Try a lower --rate or "
                  "--vector-rate, and check any weights and vectors for extreme values",
                  epoch));
}

}  // namespace

Matrix predict_logits(Network& network, const Corpus& corpus, size_t count) {
  Matrix logits(count, corpus.data.outputs.scores.size());
  std::vector<size_t> batch;
  for (size_t first = 0; first < count; first += kPredictedAtOnce) {
    batch.resize(std::min(kPredictedAtOnce, count - first));
    std::iota(batch.begin(), batch.end(), first);
    const Matrix& some = network.forward(corpus, batch, nullptr);
    std::copy(some.values.begin(), some.values.end(), logits[first]);
  }
  return logits;
}

FitReport fit(Network& network, const Corpus& training, const Corpus& development, const Schedule& schedule,
              Random& random, const Progress& progress) {
  const Loss loss(training.data, schedule.balance_classes, schedule.head_weights);
  const size_t steps_in_epoch = (training.size() + schedule.batch_size - 1) / schedule.batch_size;
  const size_t epochs =
      schedule.epochs > 0 ? schedule.epochs : std::clamp(kFewestSteps / steps_in_epoch, kFewestEpochs, kMostEpochs);
  const auto all_steps = static_cast<double>(epochs * steps_in_epoch);
  std::vector<size_t> order(training.size());
  std::iota(order.begin(), order.end(), 0);
  const std::vector<Matrix*> weights = weights_of(network);
  std::vector<Matrix> best_weights(weights.size());

  FitReport report{.development_auc = NAN};
  for (size_t step = 0; report.epochs < epochs;) {
    std::string state = fmt::format("epoch {} of {}", ++report.epochs, epochs);
    if (!std::isnan(report.development_auc))
      state += fmt::format(", development ROC-AUC {:.4f}", report.development_auc);
    random.shuffle(order);
    for (size_t first = 0; first < order.size(); first += schedule.batch_size, ++step) {
      const auto batch = std::span(order).subspan(first, std::min(schedule.batch_size, order.size() - first));
      network.forward(training, batch, &random);
      if (!(network.backward(training, batch, loss) < kHopelessLoss)) diverged(report.epochs);
      const double done = static_cast<double>(step) / all_steps;
      network.update(schedule.rate * (1 - done), schedule.vector_rate * (1 - done));
      if (progress) progress(done, state);
    }

    const Matrix logits = predict_logits(network, development, development.size());
    if (!std::all_of(logits.values.begin(), logits.values.end(),
                     [](float logit) { return std::abs(logit) < kHopelessLoss; }))
      diverged(report.epochs);
    const double auc = mean_auc(development, logits);
    if (schedule.patience == 0 || !(auc < report.development_auc)) {
      report.development_auc = auc;
      report.best_epoch = report.epochs;
      for (size_t i = 0; i < weights.size() && schedule.patience > 0 && report.epochs < epochs; ++i)
        best_weights[i] = *weights[i];
    } else if (report.epochs - report.best_epoch >= schedule.patience) {
      break;
    }
  }
  for (size_t i = 0; i < weights.size() && report.best_epoch < report.epochs; ++i)
    *weights[i] = std::move(best_weights[i]);
  return report;
}

}  // namespace seemly::train
