#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "dataset/dataset.h"

namespace seemly::dataset {
namespace {

// A fifth of the rows say yes, and the first hundred texts come twice.
Dataset sample() {
  Dataset data;
  data.outputs.add_binary("offensive");
  for (int row = 0; row < 1000; ++row) data.examples.push_back({std::to_string(row % 900), {row % 5 == 0 ? 1.0F : 0}});
  return data;
}

std::set<std::string> texts_of(const Dataset& data) {
  std::set<std::string> texts;
  for (const Example& example : data.examples) texts.insert(example.text);
  return texts;
}

TEST(Split, IsStratifiedAndKeepsRepeatsTogether) {
  const auto [kept, held_out] = split(sample(), 0.1, 3);
  EXPECT_EQ(kept.size() + held_out.size(), 1000);
  EXPECT_NEAR(held_out.size(), 100, 2);
  EXPECT_NEAR(std::ranges::count_if(held_out.examples, [](const Example& row) { return row.labels[0] == 1; }), 20, 1);
  EXPECT_EQ(texts_of(kept).size() + texts_of(held_out).size(), 900);
}

TEST(Split, DependsOnTheSeedButNotOnRowOrderOrLaterHeads) {
  const std::set<std::string> held_out = texts_of(split(sample(), 0.1, 3).held_out);
  EXPECT_NE(texts_of(split(sample(), 0.1, 4).held_out), held_out);

  Dataset other = sample();
  std::ranges::reverse(other.examples);
  other.outputs.add_binary("threat");
  for (Example& example : other.examples) example.labels.push_back(example.text.ends_with('7') ? 1 : 0);
  EXPECT_EQ(texts_of(split(other, 0.1, 3).held_out), held_out);
}

TEST(Folds, AreEvenAndKeepRepeatsTogether) {
  const std::vector<size_t> fold_of = folds(sample(), 5, 1);
  for (size_t fold = 0; fold < 5; ++fold) EXPECT_NEAR(std::ranges::count(fold_of, fold), 200, 2);
  for (size_t row = 0; row < 100; ++row) EXPECT_EQ(fold_of[row], fold_of[row + 900]);
}

}  // namespace
}  // namespace seemly::dataset
