// Each kernel against a plain twin, on every instruction set that this machine has.
#include "engine/kernels.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "base/random.h"
#include "engine/heads.h"
#include "engine/packed_layer.h"
#include "support/each_instruction_set.h"

namespace seemly::engine {
namespace {

using testing::ElementsAre;

template <typename T>
std::vector<T> random_values(size_t count, int limit, Random& random) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(static_cast<int>(random.below(2 * limit + 1)) - limit);
  return values;
}

class Products : public testing::TestWithParam<size_t> {};

// One block of columns, and two and three, which take tiles of different widths.
INSTANTIATE_TEST_SUITE_P(Kernels, Products, testing::Values(32, 64, 96));

TEST_P(Products, MatchPlainSums) {
  constexpr size_t kRows = 11, kInputs = 22;
  const size_t column_count = GetParam();
  Random random(1);
  const auto weights = random_values<int16_t>(column_count * kInputs, 9000, random);
  const auto biases = random_values<int32_t>(column_count, 1000000, random);
  const auto input = random_values<int16_t>(kRows * kInputs, 400, random);
  const std::vector<float> scales(column_count, 0.37F);
  model::Info info;
  info.outputs.add_binary("any");
  const model::ModelFile file(info, {{"l.weight", model::Tensor::of(weights)},
                                     {"l.bias", model::Tensor::of(biases)},
                                     {"l.scale", model::Tensor::of(scales)}});
  const PackedLayer layer(file, "l", Places().add_run(column_count, kColumnBlock), Places().add_run(kInputs, 2));

  std::vector<int8_t> plain_bytes;
  std::vector<int16_t> plain_rectified;
  std::vector<float> plain_floats;
  for (size_t row = 0; row < kRows; ++row) {
    for (size_t column = 0; column < column_count; ++column) {
      int32_t sum = biases[column];
      for (size_t k = 0; k < kInputs; ++k) sum += input[row * kInputs + k] * weights[column * kInputs + k];
      plain_bytes.push_back(std::clamp(sum >> kProductShift, -128, 127));
      plain_rectified.push_back(std::max(sum >> kProductShift, 0));
      plain_floats.push_back(static_cast<float>(sum) * scales[column]);
    }
  }
  test::for_each_instruction_set([&] {
    std::vector<int8_t> bytes(kRows * column_count);
    std::vector<int8_t*> rows(kRows);
    for (size_t row = 0; row < kRows; ++row) rows[row] = &bytes[row * column_count];
    multiply_to_bytes(layer.weights(), input.data(), kRows, rows.data());
    EXPECT_EQ(bytes, plain_bytes);
    std::vector<int16_t> rectified(bytes.size());
    multiply_and_rectify(layer.weights(), input.data(), kRows, rectified.data());
    EXPECT_EQ(rectified, plain_rectified);
    std::vector<float> floats(bytes.size());
    multiply_to_floats(layer.weights(), layer.scales(), input.data(), kRows, floats.data());
    EXPECT_EQ(floats, plain_floats);
  });
}

TEST(Kernels, PoolingMatchesAPlainLoop) {
  constexpr size_t kPositions = 3, kOffset = 64;
  Random random(2);
  for (const size_t width : {1, 2, 3, 4, 5, 7}) {
    for (const size_t filters : {64, 128, 448}) {
      const size_t row_size = kOffset + width * filters;
      const auto table = random_values<int8_t>((kPositions + width) * row_size, 127, random);
      std::vector<const int8_t*> rows(kPositions + width);
      for (size_t i = 0; i < rows.size(); ++i) rows[i] = &table[i * row_size];
      std::vector<int16_t> plain(filters);
      for (size_t filter = 0; filter < filters; ++filter) {
        for (size_t p = 0; p < kPositions; ++p) {
          int sum = 0;
          for (size_t k = 0; k < width; ++k)
            sum = std::clamp(sum + rows[p + k][kOffset + k * filters + filter], -128, 127);
          plain[filter] = std::max<int>(plain[filter], sum);
        }
      }
      test::for_each_instruction_set([&] {
        std::vector<int16_t> features(2 * filters, -1);
        constexpr RowRun kRuns[] = {{1, 0}, {0, kPositions}};
        convolve_and_pool(rows.data(), kRuns, {kOffset, width, filters}, features.data(), filters);
        EXPECT_THAT(std::vector(features.begin(), features.begin() + filters), testing::Each(0));
        EXPECT_EQ(std::vector(features.begin() + filters, features.end()), plain) << width << " x " << filters;
      });
    }
  }
}

TEST(Kernels, BlendingMatchesAPlainLoop) {
  constexpr size_t kSize = 107;
  Random random(3);
  const auto table = random_values<int8_t>(9 * kSize, 127, random);
  const std::vector<uint32_t> rows = {3, 8, 3, 1};
  std::vector<int16_t> plain;
  for (size_t i = 0; i < kSize; ++i) {
    int sum = 0;
    for (const uint32_t row : rows) sum += table[row * kSize + i];
    plain.push_back(std::nearbyint(static_cast<float>(table[i]) * 1.5F + static_cast<float>(sum) * 2.3F));
  }
  test::for_each_instruction_set([&] {
    std::vector<int16_t> vector(kSize);
    blend_vectors(table.data(), 1.5F, table.data(), rows, 2.3F, kSize, vector.data());
    EXPECT_EQ(vector, plain);
  });
}

TEST(Kernels, ExponentialIsCloseAndTheSameEverywhere) {
  Random random(4);
  std::vector<float> powers(1003);
  for (float& power : powers) power = random.uniform(-45, 45);
  std::vector<float> first = powers;
  exponentiate(first);
  for (size_t i = 0; i < powers.size(); ++i)
    EXPECT_NEAR(first[i] / std::exp(std::clamp(powers[i], -40.0F, 40.0F)), 1, 1e-6);
  test::for_each_instruction_set([&] {
    std::vector<float> values = powers;
    exponentiate(values);
    EXPECT_EQ(values, first);
  });
}

TEST(WindowRule, TargetsComeFromTheMostOffensiveWindow) {
  model::Outputs outputs;
  for (const char* name : {"threat", "offensive", "targeted"}) outputs.add_binary(name);
  const float logits[] = {5, 0, 9, /**/ 1, 3, -2, /**/ 0, 1, 4};
  size_t chosen[3];
  WindowRule(outputs).choose(logits, 3, 3, chosen);
  EXPECT_THAT(chosen, ElementsAre(0, 1, 1));
}

}  // namespace
}  // namespace seemly::engine
