#include "train/cnn.h"

#include <fmt/core.h>

#include <numeric>

#include "classify/cnn_scorer.h"
#include "train/convolution.h"
#include "train/quantise.h"
#include "train/tuning.h"

namespace seemly::train {
namespace {

// The share of the development rows' answers, over all heads, on which the integer engine and the float network agree.
double agreement(const model::Outputs& outputs, const Matrix& engine_scores, const Matrix& network_scores) {
  size_t same = 0;
  for (size_t row = 0; row < engine_scores.rows; ++row) {
    for (const model::Head& head : outputs.heads) {
      same += outputs.decide(head, engine_scores[row]) == outputs.decide(head, network_scores[row]);
    }
  }
  return static_cast<double>(same) / static_cast<double>(engine_scores.rows * outputs.heads.size());
}

}  // namespace

void CnnOptions::keep_to_the_paper() {
  ngram_buckets = 0;
  disguises = text::Disguises::kKeep;
  regularisation.misspell = 0;
  word_learning.shapes_vectors = false;
}

model::Properties describe_training(const dataset::Dataset& training, const dataset::Dataset& development,
                                    const FitReport& report, uint64_t seed) {
  return {{"data", training.source},
          {"training_rows", std::to_string(training.size())},
          {"development_rows", std::to_string(development.size())},
          {"development_auc", fmt::format("{:.4f}", report.development_auc)},
          {"epochs", fmt::format("{} of {} run", report.best_epoch, report.epochs)},
          {"seed", std::to_string(seed)}};
}

model::ModelFile train_cnn(const dataset::Dataset& training, const dataset::Dataset& development,
                           const CnnOptions& options, const Progress& progress, const dataset::Dataset* reference) {
  engine::Shape shape{options.vectors.dimensions, options.groups, options.hidden, options.ngram_buckets,
                      options.disguises};
  shape.check();
  Random random(options.seed);
  StartingVectors start = starting_vectors(training, shape.disguises, options.vectors, random);
  shape.dimensions = start.vectors.columns;
  shape.check();

  Regularisation regularisation = options.regularisation;
  if (shape.ngram_buckets == 0) regularisation.misspell = 0;
  Embeddings embeddings(start.lexicon, std::move(start.vectors), shape.ngram_buckets, start.frozen);
  Network network(std::move(embeddings), std::make_unique<Convolution>(shape, random), shape.hidden, training.outputs,
                  regularisation, random);
  network.word_learning = options.word_learning;
  const Corpus training_corpus(training, start.lexicon, shape.disguises);
  const Corpus development_corpus(development, start.lexicon, shape.disguises);
  const FitReport report = fit(network, training_corpus, development_corpus, options.schedule, random, progress);

  std::vector<float> calibration;
  if (reference != nullptr) {
    const Corpus corpus(*reference, start.lexicon, shape.disguises);
    calibration = fit_calibration(*reference, predict_logits(network, corpus, corpus.size()));
  }
  model::Info info{std::string(engine::kCnnSystem), training.outputs, shape.settings(),
                   describe_training(training, development, report, options.seed)};
  if (!options.vectors.file.empty()) {
    info.training["vectors"] =
        fmt::format("{} words from {}", start.pretrained, options.vectors.file.filename().string());
  }
  const model::ModelFile file = quantise(network, training_corpus, info, calibration);

  const Matrix engine_scores = scores_of(CnnScorer(file), development);
  info.outputs = with_best_thresholds(info.outputs, development, engine_scores);
  Matrix network_scores = predict_logits(network, development_corpus, development.size());
  engine::activate(info.outputs, calibration, network_scores.values);
  info.training["integer_agreement"] = fmt::format("{:.4f}", agreement(info.outputs, engine_scores, network_scores));
  return file.with_info(info);
}

}  // namespace seemly::train
