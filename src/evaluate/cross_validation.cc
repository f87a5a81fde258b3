#include "evaluate/cross_validation.h"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "classify/any_scorer.h"
#include "systems/load.h"

namespace seemly::evaluate {
namespace {

// `part` answers the rows `held_out` of the data. It may have more classes, but after the data's own.
void merge(const Answers& part, std::span<const size_t> held_out, Answers& whole) {
  whole.classes = part.classes;
  whole.predicted.resize(whole.size());
  whole.scores.resize(whole.classes.size(), std::vector<float>(whole.size()));
  for (size_t row = 0; row < part.size(); ++row) {
    const size_t place = std::ranges::lower_bound(whole.rows, held_out[part.rows[row]]) - whole.rows.begin();
    whole.predicted[place] = part.predicted[row];
    for (size_t label = 0; label < whole.scores.size(); ++label) whole.scores[label][place] = part.scores[label][row];
  }
}

}  // namespace

Classifier learn(const dataset::Dataset& data, const systems::TrainOptions& options) {
  const dataset::Split split = dataset::development_split(data);
  return classifier_of(systems::make_scorer(systems::train(split.kept, split.held_out, options)));
}

CrossValidation::CrossValidation(const dataset::Dataset& data, const systems::TrainOptions& options, size_t count,
                                 uint64_t seed, const Progress& progress) {
  if (count > data.size()) throw Error(fmt::format("{} rows cannot make {} folds; use fewer", data.size(), count));
  folds = dataset::folds(data, count, seed);
  for (const model::Head& head : data.outputs.heads) answers.emplace_back(data, head);

  std::mutex mutex;
  size_t done = 0;
  const auto run_fold = [&](size_t fold) {
    std::vector<size_t> kept;
    std::vector<size_t> held_out;
    for (size_t row = 0; row < data.size(); ++row) (folds[row] == fold ? held_out : kept).push_back(row);
    const std::vector<Answers> parts = answer(learn(data.subset(kept), options), data.subset(held_out));
    const std::lock_guard lock(mutex);
    for (size_t head = 0; head < parts.size(); ++head) merge(parts[head], held_out, answers[head]);
    ++done;
    if (progress) progress(static_cast<double>(done) / count, fmt::format("{} of {} folds", done, count));
  };
  // Isolated, or a thread that waits inside one fold's training would start another fold on the same stack.
  tbb::parallel_for(size_t{0}, count, [&](size_t fold) { tbb::this_task_arena::isolate([&] { run_fold(fold); }); });
}

std::vector<double> CrossValidation::fold_macro_f1(const Answers& head) const {
  std::map<size_t, metrics::Confusion> confusions;
  for (size_t row = 0; row < head.size(); ++row) {
    confusions.try_emplace(folds[head.rows[row]], head.classes.size())
        .first->second.add(head.gold[row], head.predicted[row]);
  }
  std::vector<double> figures;
  figures.reserve(confusions.size());
  for (const auto& [fold, confusion] : confusions) figures.push_back(confusion.macro().f1);
  return figures;
}

}  // namespace seemly::evaluate
