#include <algorithm>
#include <array>

#include "base/table.h"
#include "baselines/lstm.h"
#include "baselines/lstm_cell.h"
#include "baselines/word_scorer.h"
#include "engine/embedding.h"
#include "engine/heads.h"
#include "engine/packed_layer.h"
#include "seemly/error.h"
#include "text/sentences.h"
#include "train/kernels.h"

namespace seemly::baselines {
namespace {

// Windows that are stepped together, so that one's arithmetic fills the waits of another.
constexpr size_t kAbreast = 2 * engine::kRowsAtOnce;
constexpr size_t kFloatsInLine = 16;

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
    std::vector<text::Window> windows;
    std::vector<size_t> starts = {0};
    for (size_t text = 0; text < texts.size(); ++text) {
      text::add_windows(texts[text], words.of_text(text), /*whole=*/true, words.text_starts[text], windows);
      starts.push_back(windows.size());
    }
    const train::Matrix logits = logits_of(words, windows);
    std::vector<size_t> chosen(width);
    for (size_t text = 0; text < texts.size(); ++text) {
      window_rule_.choose(logits[starts[text]], starts[text + 1] - starts[text], width, chosen.data());
      float* scores = &batch.scores[text * width];
      for (size_t score = 0; score < width; ++score) scores[score] = logits[starts[text] + chosen[score]][score];
      if (words.of_text(text).empty()) window_rule_.silence(scores);
    }
    engine::activate(outputs(), {}, batch.scores);
  }

 private:
  struct Direction {
    Table<float> inputs;  // Each word's share of the gates, with the bias: a constant once training has ended.
    std::unique_ptr<engine::PackedLayer> recurrent;
  };

  // A row for each of the windows that are abreast.
  struct Scratch {
    train::Matrix sums, memories, features;
    std::vector<int16_t> outputs;
  };

  void add_direction(const std::string& name) {
    const size_t dimensions = size_setting(file().info(), "dimensions", 2 * kMostUnits);
    const size_t rows = lexicon().size() + engine::kUnknownKinds;
    const size_t width = kGates * units_;
    const auto vectors = file().values<float>("vectors", rows * dimensions);
    const auto weights = file().values<float>(name + ".input", dimensions * width);
    const auto biases = file().values<float>(name + ".biases", width);
    // Not by oneDNN, which takes several times as long to make its code as this takes to run.
    Table<float> inputs(rows * width);
    for (size_t row = 0; row < rows; ++row) {
      std::ranges::copy(biases, &inputs[row * width]);
      for (size_t i = 0; i < dimensions; ++i) {
        train::add_scaled(vectors[row * dimensions + i], &weights[i * width], &inputs[row * width], width);
      }
    }
    directions_.push_back(
        {std::move(inputs), std::make_unique<engine::PackedLayer>(file(), name + ".recurrent",
                                                                  engine::Places().add_run(width, engine::kColumnBlock),
                                                                  engine::Places().add_run(units_, 2))});
  }

  train::Matrix logits_of(const text::Words& words, std::span<const text::Window> windows) const {
    std::vector<std::pair<uint32_t, uint32_t>> longest_first;  // A length and a window's place.
    for (const text::Window window : windows)
      longest_first.emplace_back(window.end - window.begin, longest_first.size());
    std::sort(longest_first.rbegin(), longest_first.rend());

    train::Matrix logits(windows.size(), biases_.size());
    Scratch scratch;
    std::vector<std::span<const text::Word>> group;
    for (size_t first = 0; first < windows.size(); first += kAbreast) {
      const auto some = std::span(longest_first).subspan(first, std::min(kAbreast, windows.size() - first));
      group.clear();
      for (const auto& [length, place] : some) group.emplace_back(words.all.data() + windows[place].begin, length);
      for (size_t side = 0; side < directions_.size(); ++side) {
        const train::Matrix& features = run(side, group, scratch);
        for (size_t i = 0; i < some.size(); ++i) {
          for (size_t score = 0; score < biases_.size(); ++score) {
            const float* weights = &weights_[(score * directions_.size() + side) * units_];
            const float share = group[i].empty() ? 0 : train::dot(features[i], weights, units_);
            logits[some[i].second][score] += share + (side == 0 ? biases_[score] : 0);
          }
        }
      }
    }
    return logits;
  }

  // Returns a row of features for each window. The windows come longest first.
  const train::Matrix& run(size_t side, std::span<const std::span<const text::Word>> windows, Scratch& scratch) const {
    const Direction& direction = directions_[side];
    const engine::PackedLayer& layer = *direction.recurrent;
    scratch.sums.zero(kAbreast, layer.columns());
    scratch.memories.zero(kAbreast, units_);
    scratch.features.reshape(kAbreast, units_);
    std::ranges::fill(scratch.features.values, kBelowOutputs);
    scratch.outputs.resize(kAbreast * layer.inputs());
    const Abreast texts{
        units_,         directions_.size() == 2, scratch.sums[0],    layer.columns(), scratch.outputs.data(),
        layer.inputs(), scratch.memories[0],     scratch.features[0]};
    std::array<const float*, kAbreast> inputs{};
    for (size_t taken = 0; taken < windows[0].size(); ++taken) {
      size_t going = 0;
      for (; going < windows.size() && taken < windows[going].size(); ++going) {
        const text::Word& word = windows[going][side == 0 ? taken : windows[going].size() - 1 - taken];
        inputs[going] = &direction.inputs[engine::own_vector_of(word, lexicon().size()) * kGates * units_];
        for (size_t i = 0; i < kGates * units_; i += kFloatsInLine) __builtin_prefetch(inputs[going] + i);
      }
      if (taken > 0) {
        engine::multiply_to_floats(layer.weights(), layer.scales(), texts.outputs,
                                   engine::round_up(going, engine::kRowsAtOnce), texts.sums);
      }
      finish_step(texts, {inputs.data(), going});
    }
    return scratch.features;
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
