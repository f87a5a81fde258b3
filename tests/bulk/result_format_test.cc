#include "bulk/result_format.h"

#include <gmock/gmock.h>

#include "bulk/action.h"

namespace seemly::bulk {
namespace {

const std::vector<std::string> kScores = {"offensive", "threat"};

Result flagged_result() {
  Result result;
  result.flagged = true;
  result.target = Target::kGroup;
  result.scores = {0.9999996F, 0.0123456F};
  result.spans = {{5, 9, 0.5F}};
  return result;
}

std::string json(const ResultFormat& format, const Result* result) {
  std::string out;
  format.append_json("😀 fool", result, out);
  return out;
}

std::string cells(const ResultFormat& format, const Result* result) {
  std::string out;
  format.append_cells("😀 fool", result, {}, out);
  return out;
}

TEST(ResultFormat, WritesTheWholeResultWithOffsetsInCodePoints) {
  Result result = flagged_result();
  EXPECT_EQ(json(ResultFormat(kScores, {.spans = true}), &result),
            R"({"flagged":true,"target":"group","unfamiliar":false,"scores":{"offensive":1.000000,"threat":0.012346},)"
            R"("spans":[{"begin":2,"end":6,"text":"fool","score":0.500000}]})");
  result.blocked = true;
  result.reason = "a \"rule\"";
  EXPECT_THAT(json(ResultFormat(kScores), &result), testing::EndsWith(R"(},"blocked":true,"reason":"a \"rule\""})"));
}

TEST(ResultFormat, WritesChosenFieldsInTheirOrder) {
  const Result result = flagged_result();
  const ResultFormat format(kScores, {}, {"threat", "blocked", "spans", "threat"});
  EXPECT_TRUE(format.detail().spans);
  EXPECT_THAT(format.columns(), testing::ElementsAre("threat", "blocked", "spans"));
  EXPECT_EQ(cells(format, &result),
            R"(0.012346,false,"[{""begin"":2,""end"":6,""text"":""fool"",""score"":0.500000}]")");
  EXPECT_EQ(cells(format, nullptr), ",,");
  EXPECT_EQ(json(format, nullptr), R"({"scores":null,"blocked":null,"spans":null})");
}

TEST(ResultFormat, ScoresAreWithinHalfAMillionth) {
  const ResultFormat format(kScores, {}, {"offensive"});
  Result result = flagged_result();
  for (int step = 0; step <= 9973; ++step) {
    result.scores[0] = static_cast<float>(step) / 9973;
    ASSERT_NEAR(std::stod(cells(format, &result)), result.scores[0], 5.0001e-7);
  }
}

TEST(WithoutFlaggedSentences, KeepsParagraphsApart) {
  const auto cut = [](std::string_view flags) {
    std::vector<Sentence> sentences;
    for (const size_t begin : {0, 3, 7, 10}) sentences.push_back({begin, begin + 2, 0, flags[sentences.size()] == 'x'});
    return without_flagged_sentences("A. B.\n\nC. D.", sentences);
  };
  EXPECT_EQ(cut("----"), "A. B.\n\nC. D.");
  EXPECT_EQ(cut("-xx-"), "A.\n\nD.");
  EXPECT_EQ(cut("xx-x"), "C.");
}

}  // namespace
}  // namespace seemly::bulk
