#include "engine/folded_cnn.h"

#include <algorithm>
#include <array>

#include "engine/heads.h"
#include "seemly/error.h"

namespace seemly::engine {
namespace {

constexpr size_t kWindowsAtOnce = 64;
constexpr size_t kMargin = kWidestFilter / 2;

Places one_run(size_t size, size_t multiple) { return Places().add_run(size, multiple); }

Places feature_places(const Shape& shape) {
  Places places;
  for (const FilterGroup& group : shape.groups) places.add_run(group.filters, kFilterBlock);
  return places;
}

Places column_places(const Shape& shape) {
  Places places;
  for (const FilterGroup& group : shape.groups) {
    for (size_t k = 0; k < group.width; ++k) places.add_run(group.filters, kFilterBlock);
  }
  return places;
}

template <typename T>
T* with_room(std::vector<T>& buffer, size_t rows, size_t columns) {
  buffer.resize(std::max(buffer.size(), rows * columns));
  return buffer.data();
}

}  // namespace

struct FoldedCnn::Workspace {
  std::array<const int8_t*, RowCache::kMostWordsAtOnce + 1> rows{};
  // Each window's rows, with the edge row on either side.
  std::array<const int8_t*, kMargin + kWindowsAtOnce*(text::kWindowWords + kMargin)> padded{};
  std::array<RowRun, kWindowsAtOnce> runs{};
  std::vector<int16_t> inputs;
  std::vector<int16_t> hidden;
  std::vector<float> outputs;
  std::array<Embedding::Recipe, text::kWindowWords> recipes;
};

FoldedCnn::Workspace& FoldedCnn::workspace() {
  thread_local Workspace work;
  return work;
}

FoldedCnn::FoldedCnn(model::ModelFile file, size_t cache_bytes)
    : file_(std::move(file)),
      shape_(Shape::of(file_.info())),
      lexicon_(std::string(file_.text("words")), file_.values<int32_t>("words.sensitive")),
      embedding_(file_, shape_, lexicon_.size()),
      filters_(file_, "filters", column_places(shape_), one_run(shape_.dimensions, 2)),
      hidden_(file_, "hidden", one_run(shape_.hidden, kColumnBlock), feature_places(shape_)),
      output_(file_, "output", one_run(file_.info().outputs.scores.size(), kColumnBlock),
              one_run(shape_.hidden, kColumnBlock)),
      word_filter_(file_, "word_filter", one_run(kWordScoreWidth, kColumnBlock), one_run(shape_.dimensions, 2)),
      calibration_(file_.values<float>("calibration")),
      rows_(embedding_, filters_, lexicon_.size(), cache_bytes) {
  if (!calibration_.empty())
    file_.values<float>("calibration", file_.info().outputs.scores.size() * Calibration::kKnots);
}

void FoldedCnn::window_logits(const text::Words& words, std::span<const text::Window> windows, float* logits) const {
  Workspace& work = workspace();
  const size_t score_count = file_.info().outputs.scores.size();
  while (!windows.empty()) {
    const uint32_t first_word = windows[0].begin;
    size_t count = 1;
    while (count < std::min(windows.size(), kWindowsAtOnce) &&
           windows[count].end - first_word <= RowCache::kMostWordsAtOnce) {
      ++count;
    }
    if (count < windows.size() && count > kRowsAtOnce)
      count -= count % kRowsAtOnce;  // The products are slower on odd rows.

    rows_.find(words, std::span(words.all).subspan(first_word, windows[count - 1].end - first_word), work.rows.data());
    pool(windows.first(count), first_word, work);
    multiply_and_rectify(hidden_.weights(), work.inputs.data(), count,
                         with_room(work.hidden, count, hidden_.columns()));
    float* outputs = with_room(work.outputs, count, output_.columns());
    multiply_to_floats(output_.weights(), output_.scales(), work.hidden.data(), count, outputs);
    for (size_t i = 0; i < count; ++i) logits = std::copy_n(outputs + i * output_.columns(), score_count, logits);
    windows = windows.subspan(count);
  }
}

void FoldedCnn::pool(std::span<const text::Window> windows, uint32_t first_word, Workspace& work) const {
  const int8_t** next = std::fill_n(work.padded.data(), kMargin, rows_.edge_row());
  for (size_t i = 0; i < windows.size(); ++i) {
    const uint32_t size = windows[i].end - windows[i].begin;
    work.runs[i] = {static_cast<uint32_t>(next - kMargin - work.padded.data()), size};
    next = std::fill_n(std::copy_n(&work.rows[windows[i].begin - first_word], size, next), kMargin, rows_.edge_row());
  }
  int16_t* features = with_room(work.inputs, windows.size(), hidden_.inputs());
  size_t offset = 0;
  for (const FilterGroup& group : shape_.groups) {
    const size_t filters = round_up(group.filters, kFilterBlock);
    convolve_and_pool(&work.padded[kMargin - group.centre()], std::span(work.runs).first(windows.size()),
                      {offset, group.width, filters}, features, hidden_.inputs());
    offset += group.width * filters;
    features += filters;
  }
}

void FoldedCnn::word_scores(const text::Words& words, text::Window window, float* scores) const {
  Workspace& work = workspace();
  const size_t size = window.end - window.begin;
  int16_t* vectors = with_room(work.inputs, size, word_filter_.inputs());
  for (size_t i = 0; i < size; ++i) embedding_.prepare(words, words.all[window.begin + i], work.recipes[i]);
  for (size_t i = 0; i < size; ++i) embedding_.make(work.recipes[i], vectors + i * word_filter_.inputs());
  const size_t stride = word_filter_.columns();
  float* parts = with_room(work.outputs, size, stride);
  multiply_to_floats(word_filter_.weights(), word_filter_.scales(), vectors, size, parts);
  for (size_t i = 0; i < size; ++i) {
    scores[i] = (i > 0 ? parts[(i - 1) * stride] : 0) + parts[i * stride + 1] +
                (i + 1 < size ? parts[(i + 1) * stride + 2] : 0);
  }
  sigmoid({scores, size});
}

}  // namespace seemly::engine
