#include "baselines/lstm.h"

#include <gmock/gmock.h>

#include <cmath>

#include "baselines/recurrence.h"
#include "engine/embedding.h"
#include "engine/heads.h"
#include "support/any_text.h"
#include "support/each_instruction_set.h"
#include "support/numerical_gradient.h"
#include "train/tuning.h"

namespace seemly::baselines {
namespace {

using testing::FloatNear;
using testing::Pointwise;
using train::Matrix;
using Floats = std::vector<float>;

constexpr size_t kUnits = 19;  // A whole vector and a remainder, on every instruction set.

Floats random_floats(size_t size, float range, Random& random) {
  Floats values(size);
  for (float& value : values) value = random.uniform(-range, range);
  return values;
}

Floats plain_step(const Floats& weights, Floats sums, const Floats& previous) {
  for (size_t from = 0; from < kUnits; ++from) {
    for (size_t to = 0; to < sums.size(); ++to) sums[to] += previous[from] * weights[from * sums.size() + to];
  }
  const auto gate = [&](size_t part, size_t unit) { return 1 / (1 + std::exp(-sums[part * kUnits + unit])); };
  Floats state(2 * kUnits);
  for (size_t unit = 0; unit < kUnits; ++unit) {
    state[kUnits + unit] = gate(1, unit) * previous[kUnits + unit] + gate(0, unit) * std::tanh(sums[2 * kUnits + unit]);
    state[unit] = gate(3, unit) * std::tanh(state[kUnits + unit]);
  }
  return state;
}

TEST(LstmCell, AgreesWithThePlainFormulas) {
  test::for_each_instruction_set([] {
    Random random(1);
    for (const float range : {0.5F, 5.0F, 500.0F}) {
      const Floats weights = random_floats(kUnits * kGates * kUnits, 0.5F, random);
      const Floats input = random_floats(kGates * kUnits, range, random);
      const Floats previous = random_floats(2 * kUnits, 1, random);
      Floats gates(input.size());
      Floats state(previous.size());
      LstmCell(kUnits, weights).step(input.data(), previous.data(), gates.data(), state.data());
      EXPECT_THAT(state, Pointwise(FloatNear(3e-4F), plain_step(weights, input, previous)));
    }
  });
}

void check_gradients(bool bidirectional) {
  Random random(2);
  Recurrence layer(3, kUnits, bidirectional, random);
  train::Sequences input{Matrix(13, 3), {{1, 6}, {7, 7}, {8, 9}, {10, 12}}};
  std::vector<float*> inputs;
  for (const text::Window window : input.windows) {
    for (float* value = input.vectors[window.begin]; value != input.vectors[window.end]; ++value) {
      *inputs.emplace_back(value) = random.uniform(-2, 2);
    }
  }
  Matrix slopes(input.windows.size(), layer.features());
  slopes.values = random_floats(slopes.values.size(), 1, random);
  const auto loss = [&] {
    Matrix features;
    layer.forward(input, features);
    double sum = 0;
    for (size_t i = 0; i < slopes.values.size(); ++i) sum += features.values[i] * slopes.values[i];
    return sum;
  };
  const auto difference = [&](float& value) { return test::numerical_gradient(loss, value); };

  loss();
  Matrix vector_gradient(input.vectors.rows, input.vectors.columns);
  layer.backward(input, slopes, vector_gradient);
  for (float* value : inputs) EXPECT_NEAR(vector_gradient.values[value - input.vectors[0]], difference(*value), 2e-3);
  for (train::Parameter* parameter : layer.parameters()) {
    for (size_t i = 0; i < parameter->value.values.size(); i += 7) {
      ASSERT_NEAR(parameter->gradient.values[i], difference(parameter->value.values[i]), 2e-3);
    }
  }
}

TEST(Recurrence, GradientsMatchDifferences) {
  test::for_each_instruction_set([] {
    check_gradients(false);
    check_gradients(true);
  });
}

void check_scorer() {
  Random random(3);
  dataset::Dataset data;
  data.outputs.add_binary("offensive");
  data.outputs.add_classes("mood", {"low", "even", "high"});
  for (int row = 0; row < 43; ++row)
    data.examples.push_back({test::any_text(random, row < 40 ? 24 : 900), {0, 1, 0, 0}});
  const text::Lexicon lexicon("you\nare\nan\nidiot\nnice\n");
  const train::Corpus corpus(data, lexicon, text::Disguises::kKeep);
  for (const bool bidirectional : {false, true}) {
    Matrix vectors(lexicon.size() + engine::kUnknownKinds, 6);
    vectors.values = random_floats(vectors.values.size(), 2, random);
    train::Network network(train::Embeddings(lexicon, vectors, 0),
                           std::make_unique<Recurrence>(6, kUnits, bidirectional, random), 0, data.outputs, {}, random);
    Matrix expected = predict_logits(network, corpus, data.size());
    engine::activate(data.outputs, {}, expected.values);

    const auto scorer = load_lstm(package_lstm(network, {"", data.outputs, {}, {}}));
    const Matrix scores = train::scores_of(*scorer, data);
    EXPECT_THAT(scores.values, Pointwise(FloatNear(1e-3F), expected.values));
    for (size_t row = 0; row < data.size(); ++row) {
      EXPECT_EQ(train::scores_of(*scorer, data.subset({&row, 1})).values,
                Floats(scores[row], scores[row] + scores.columns));
    }
  }
}

TEST(LstmScorer, GivesTheNetworksScoresInAnyBatch) { test::for_each_instruction_set(check_scorer); }

}  // namespace
}  // namespace seemly::baselines
