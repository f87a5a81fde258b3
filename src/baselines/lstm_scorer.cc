#include <algorithm>

#include "baselines/lstm.h"
#include "baselines/lstm_cell.h"
#include "baselines/word_scorer.h"
#include "engine/embedding.h"
#include "engine/heads.h"
#include "seemly/error.h"
#include "text/sentences.h"
#include "train/kernels.h"

namespace seemly::baselines {
namespace {

size_t size_setting(const model::Info& info, std::string_view name, size_t most) {
  const uint64_t size = info.whole_setting(name);
  if (size == 0 || size > most) throw Error("the model is damaged: its sizes are out of bounds");
  return size;
}

class LstmScorer : public WordScorer {
 public:
  explicit LstmScorer(model::ModelFile model)
      : WordScorer(std::move(model)),
        units_(size_setting(file().info(), "units", kMostUnits)),
        window_rule_(outputs()) {
    add_direction("forward");
    if (file().info().system == "bilstm") add_direction("backward");
    biases_ = file().values<float>("output.biases", outputs().scores.size());
    weights_ = file().values<float>("output.weights", biases_.size() * directions_.size() * units_);
  }

  void score(std::span<const std::string_view> texts, BatchScores& batch) const override {
    const text::Words& words = plain_words(lexicon(), texts);
    const size_t width = biases_.size();
    Scratch scratch(units_);
    std::vector<text::Window> windows;
    std::vector<float> logits;
    std::vector<size_t> chosen(width);
    for (size_t text = 0; text < texts.size(); ++text) {
      windows.clear();
      text::add_windows(texts[text], words.of_text(text), /*whole=*/true, words.text_starts[text], windows);
      logits.clear();
      for (const text::Window window : windows) {
        add_logits(std::span(words.all).subspan(window.begin, window.end - window.begin), scratch, logits);
      }
      window_rule_.choose(logits.data(), windows.size(), width, chosen.data());
      float* scores = &batch.scores[text * width];
      for (size_t score = 0; score < width; ++score) scores[score] = logits[chosen[score] * width + score];
      if (words.of_text(text).empty()) window_rule_.silence(scores);
    }
    engine::activate(outputs(), {}, batch.scores);
  }

 private:
  struct Direction {
    train::Matrix inputs;  // Each word's share of the gates, with the bias: a constant once training has ended.
    LstmCell cell;
  };

  struct Scratch {
    explicit Scratch(size_t units)
        : gates(kGates * units), state(2 * units), next(2 * units), features(2 * units), winners(units) {}

    std::vector<float> gates, state, next, features, winners;
  };

  void add_direction(const std::string& name) {
    const size_t dimensions = size_setting(file().info(), "dimensions", 2 * kMostUnits);
    const size_t rows = lexicon().size() + engine::kUnknownKinds;
    const size_t width = kGates * units_;
    const auto vectors = file().values<float>("vectors", rows * dimensions);
    const auto weights = file().values<float>(name + ".input", dimensions * width);
    const auto biases = file().values<float>(name + ".biases", width);
    train::Matrix inputs(rows, width);
    for (size_t row = 0; row < rows; ++row) std::ranges::copy(biases, inputs[row]);
    train::multiply({vectors.data(), dimensions}, {weights.data(), width}, rows, width, dimensions, 1, inputs[0],
                    width);
    directions_.push_back(
        {std::move(inputs), LstmCell(units_, file().values<float>(name + ".recurrent", units_ * width))});
  }

  void add_logits(std::span<const text::Word> words, Scratch& scratch, std::vector<float>& logits) const {
    const bool pooled = directions_.size() == 2;
    std::ranges::fill(scratch.features, words.empty() ? 0 : kBelowOutputs);
    for (size_t side = 0; side < directions_.size(); ++side) {
      const Direction& direction = directions_[side];
      std::ranges::fill(scratch.state, 0);
      for (size_t taken = 0; taken < words.size(); ++taken) {
        const text::Word& word = words[side == 0 ? taken : words.size() - 1 - taken];
        direction.cell.step(direction.inputs[engine::own_vector_of(word, lexicon().size())], scratch.state.data(),
                            scratch.gates.data(), scratch.next.data());
        scratch.state.swap(scratch.next);
        if (pooled)
          keep_highest(scratch.state.data(), 0, units_, &scratch.features[side * units_], scratch.winners.data());
      }
    }
    const size_t size = directions_.size() * units_;
    for (size_t score = 0; score < biases_.size(); ++score) {
      logits.push_back(biases_[score] +
                       train::dot((pooled ? scratch.features : scratch.state).data(), &weights_[score * size], size));
    }
  }

  size_t units_;
  engine::WindowRule window_rule_;
  std::vector<Direction> directions_;
  std::span<const float> weights_;
  std::span<const float> biases_;
};

}  // namespace

std::shared_ptr<const Scorer> load_lstm(model::ModelFile file) { return std::make_shared<LstmScorer>(std::move(file)); }

}  // namespace seemly::baselines
