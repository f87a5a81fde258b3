#include "train/adapt.h"

#include <fmt/core.h>

#include <algorithm>

#include "classify/cnn_scorer.h"
#include "dataset/align.h"
#include "seemly/error.h"
#include "train/cnn.h"
#include "train/convolution.h"
#include "train/quantise.h"
#include "train/tuning.h"
#include "train/vocabulary.h"

namespace seemly::train {
namespace {

constexpr size_t kMostNewWords = 50000;
constexpr size_t kFewestRehearsed = 4000;
constexpr size_t kMostRehearsed = 100000;
constexpr size_t kLongestRehearsed = 24;  // Words.
// The original scores only hold a head in place; they must not outvote the community's labels.
constexpr float kKeptHeadWeight = 0.3F;

model::Outputs joined_outputs(model::Outputs original, const model::Outputs& labelled) {
  for (const model::Head& head : labelled.heads) {
    if (original.find_head(head.name) != nullptr) continue;
    original.heads.push_back({head.name, original.scores.size(), head.size});
    for (const model::Score& score : std::span(labelled.scores).subspan(head.first, head.size)) {
      if (original.find_score(score.name)) {
        throw UsageError(fmt::format("the label '{}' has the name of one of the model's own scores", score.name));
      }
      original.scores.push_back(score);
    }
  }
  return original;
}

// Unlabelled texts made of the model's own words, drawn by Zipf's law, and half of them with a sensitive word. The
// original's scores on them keep alive what the community's texts never touch.
void add_rehearsal(const text::Lexicon& lexicon, Random& random, dataset::Dataset& data) {
  const std::vector<int32_t> sensitive = lexicon.sensitive_ids();
  const auto any_rank = [&](size_t count) { return static_cast<size_t>(std::pow(count + 1, random.uniform())) - 1; };
  for (size_t count = std::clamp(data.size(), kFewestRehearsed, kMostRehearsed); count > 0 && lexicon.size() > 0;
       --count) {
    std::vector<size_t> ids(1 + random.below(kLongestRehearsed));
    for (size_t& id : ids) id = std::min<size_t>(any_rank(lexicon.size()), lexicon.size() - 1);
    if (!sensitive.empty() && random.chance(0.5F)) {
      ids[random.below(ids.size())] = sensitive[std::min(any_rank(sensitive.size()), sensitive.size() - 1)];
    }
    dataset::Example& example = data.examples.emplace_back();
    for (const size_t id : ids) (example.text += lexicon.word(id)) += ' ';
    example.labels.assign(data.outputs.scores.size(), NAN);
  }
}

void fill_missing_labels(const Matrix& scores, size_t original_scores, dataset::Dataset& data) {
  for (size_t i = 0; i < data.size(); ++i) {
    for (size_t score = 0; score < original_scores; ++score) {
      if (std::isnan(data.examples[i].labels[score])) data.examples[i].labels[score] = scores[i][score];
    }
  }
}

}  // namespace

model::ModelFile adapt(const model::ModelFile& original, const dataset::Dataset& training,
                       const dataset::Dataset& development, const Schedule& schedule, uint64_t seed,
                       const Progress& progress) {
  if (original.info().system != engine::kCnnSystem) {
    throw UsageError(fmt::format("only a CNN can be trained further, and this model is '{}'", original.info().system));
  }
  const engine::FoldedCnn stored(original);
  const engine::Shape& shape = stored.shape();
  const model::Outputs& original_outputs = original.info().outputs;
  const model::Outputs outputs = joined_outputs(original_outputs, training.outputs);
  const text::Lexicon lexicon =
      VocabularyBuilder(training, shape.disguises).build(stored.lexicon().size() + kMostNewWords, stored.lexicon());

  Random random(seed);
  Embeddings embeddings(lexicon, Matrix(lexicon.size() + engine::kUnknownKinds, shape.dimensions), shape.ngram_buckets);
  Network network(std::move(embeddings), std::make_unique<Convolution>(shape, random), shape.hidden, outputs,
                  {.dropout = 0.1F, .max_norm = INFINITY}, random);
  network.word_learning = CnnOptions().word_learning;
  restore(original, network);

  dataset::Dataset completed = with_outputs(training, outputs);
  add_rehearsal(stored.lexicon(), random, completed);
  const dataset::Dataset held_out = with_outputs(development, outputs);
  const Corpus training_corpus(completed, lexicon, shape.disguises);
  Matrix original_scores = predict_logits(network, training_corpus, completed.size());
  engine::activate(outputs, {}, original_scores.values);
  fill_missing_labels(original_scores, original_outputs.scores.size(), completed);

  Schedule weighted = schedule;
  for (const model::Head& head : original_outputs.heads) {
    if (training.outputs.find_head(head.name) == nullptr) weighted.head_weights.try_emplace(head.name, kKeptHeadWeight);
  }
  const FitReport report =
      fit(network, training_corpus, {held_out, lexicon, shape.disguises}, weighted, random, progress);

  // A score that was labelled anew is on the community's scale now.
  std::vector<float> calibration;
  if (!stored.calibration().empty()) calibration = plain_calibration(outputs.scores.size());
  for (size_t score = 0; score < original_outputs.scores.size() && !calibration.empty(); ++score) {
    if (training.outputs.find_score(outputs.scores[score].name)) continue;
    constexpr size_t kKnots = engine::Calibration::kKnots;
    std::copy_n(&stored.calibration()[score * kKnots], kKnots, &calibration[score * kKnots]);
  }
  model::Info info{original.info().system, outputs, shape.settings(),
                   describe_training(training, development, report, seed)};
  info.training["from"] = original.checksum();
  const model::ModelFile file = quantise(network, training_corpus, info, calibration);
  info.outputs = with_best_thresholds(outputs, held_out, scores_of(CnnScorer(file), held_out));
  std::copy(original_outputs.scores.begin(), original_outputs.scores.end(), info.outputs.scores.begin());
  for (size_t score = 0; score < outputs.scores.size(); ++score) {
    const auto labelled = training.outputs.find_score(outputs.scores[score].name);
    info.outputs.scores[score].flags |= labelled && training.outputs.scores[*labelled].flags;
  }
  return file.with_info(info);
}

}  // namespace seemly::train
