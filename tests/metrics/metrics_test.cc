#include <gmock/gmock.h>

#include <cmath>

#include "base/random.h"
#include "metrics/confusion.h"
#include "metrics/ranking.h"
#include "metrics/resampling.h"
#include "metrics/thresholds.h"

namespace seemly::metrics {
namespace {

using Labels = std::vector<Label>;
using Scores = std::vector<float>;

// Honest scores: a row is yes with just the chance that its score gives.
struct Sample {
  Sample(size_t rows, uint64_t seed) {
    Random random(seed);
    for (size_t row = 0; row < rows; ++row) {
      scores.push_back(1 / (1 + std::exp(random.uniform(-2, 2) + random.uniform(-2, 2) + 1)));
      gold.push_back(random.chance(scores.back()) ? 1 : 0);
    }
  }
  Labels answers(float threshold) const {
    Labels labels;
    for (const float score : scores) labels.push_back(score >= threshold ? 1 : 0);
    return labels;
  }
  double f1(float threshold) const { return macro_f1(2, gold, answers(threshold)); }

  Labels gold;
  Scores scores;
};

TEST(Confusion, GivesThePublishedFiguresOfJtml) {
  Confusion confusion(2);
  confusion.add(0, 0, 547);
  confusion.add(0, 1, 73);
  confusion.add(1, 0, 90);
  confusion.add(1, 1, 150);
  EXPECT_NEAR(confusion.macro().f1, 0.7591, 1e-4);
  EXPECT_NEAR(confusion.accuracy(), 0.8105, 1e-4);
  EXPECT_DOUBLE_EQ(confusion.of(1).precision, 150.0 / 223);
  EXPECT_DOUBLE_EQ(confusion.weighted().recall, confusion.accuracy());
}

TEST(Confusion, AveragesOverTheClassesThatOccur) {
  EXPECT_DOUBLE_EQ(macro_f1(3, Labels{0, 1}, Labels{0, 1}), 1);
  EXPECT_DOUBLE_EQ(macro_f1(3, Labels{0, 1}, Labels{0, 2}), 1.0 / 3);
  EXPECT_EQ(macro_f1(2, {}, {}), 0);
}

TEST(Ranking, AreaIsTheShareOfPairsInOrder) {
  Sample sample(200, 1);
  for (float& score : sample.scores) score = std::round(score * 8) / 8;
  double in_order = 0;
  double pairs = 0;
  for (size_t yes = 0; yes < 200; ++yes) {
    for (size_t no = 0; no < 200; ++no) {
      if (sample.gold[yes] <= sample.gold[no]) continue;
      ++pairs;
      in_order += sample.scores[yes] == sample.scores[no] ? 0.5 : sample.scores[yes] > sample.scores[no] ? 1 : 0;
    }
  }
  EXPECT_NEAR(roc_auc(sample.gold, sample.scores), in_order / pairs, 1e-12);
  EXPECT_TRUE(std::isnan(roc_auc(Labels{1, 1}, Scores{0.2F, 0.4F})));
}

TEST(Ranking, FindsTheBestRecallAtAPrecision) {
  const auto curve =
      Ranking(Labels{0, 1, 1, 1, 0, 0}, Scores{0.9F, 0.8F, 0.7F, 0.6F, 0.5F, 0.4F}).precision_recall_curve();
  EXPECT_EQ(point_for_precision(curve, 0.6).value_or(OperatingPoint{}).threshold, 0.6F);
  EXPECT_FALSE(point_for_precision(curve, 0.8));
}

TEST(Ranking, HonestScoresLookCalibrated) {
  const Sample sample(20000, 2);
  const std::vector<CalibrationBin> bins = calibration(sample.gold, sample.scores);
  ASSERT_EQ(bins.size(), 10);
  for (const CalibrationBin& bin : bins) EXPECT_NEAR(bin.yes_share, bin.mean_score, 0.04);
}

TEST(Thresholds, CarryOverToNewRowsBetterThanTheBestCut) {
  const Sample unseen(20000, 0);
  double gain = 0;
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    const Sample development(300, seed);
    float best_cut = 0.5F;
    for (const float cut : development.scores) {
      if (development.f1(cut) > development.f1(best_cut)) best_cut = cut;
    }
    gain += unseen.f1(best_threshold(development.gold, development.scores)) - unseen.f1(best_cut);
  }
  EXPECT_GT(gain, 0);
}

TEST(Thresholds, SeparateWhatCanBeAndRestOtherwise) {
  EXPECT_NEAR(best_threshold(Labels{0, 0, 1, 1}, Scores{0.01F, 0.02F, 0.1F, 0.2F}), 0.05, 0.02);
  EXPECT_NEAR(best_threshold(Labels{0, 1}, Scores{0, 1}), 0.5, 0.05);
  EXPECT_EQ(best_threshold(Labels{1, 1}, Scores{0.1F, 0.9F}), 0.5F);
  EXPECT_EQ(best_threshold({}, {}), 0.5F);
}

TEST(Thresholds, LetARareClassWin) {
  const Scores rows[] = {{0.8F, 0.19F, 0.01F}, {0.19F, 0.8F, 0.01F}, {0.45F, 0.4F, 0.15F}};
  Labels gold;
  Scores scores;
  for (size_t row = 0; row < 100; ++row) {
    gold.push_back(row % 10 == 0 ? 2 : row % 2);
    scores.insert(scores.end(), rows[gold.back()].begin(), rows[gold.back()].end());
  }
  const Scores thresholds = best_class_thresholds(3, gold, scores);
  for (Label label = 0; label < 3; ++label) {
    for (Label rival = 0; rival < 3; ++rival) {
      EXPECT_GE(rows[label][label] / thresholds[label], rows[label][rival] / thresholds[rival]);
    }
  }
}

TEST(Resampling, MatchesTheIntervalOfAProportion) {
  const Sample sample(1000, 3);
  const Labels answers = sample.answers(0.5F);
  const double accuracy = Confusion(2, sample.gold, answers).accuracy();
  const double reach = 1.96 * std::sqrt(accuracy * (1 - accuracy) / 1000);
  const auto statistics = [&](std::span<const uint32_t> draws) {
    return std::vector{resampled_confusion(2, sample.gold, answers, draws).accuracy()};
  };
  const Interval interval = bootstrap(1000, statistics, {}).at(0);
  EXPECT_NEAR(interval.low, accuracy - reach, 0.004);
  EXPECT_NEAR(interval.high, accuracy + reach, 0.004);
}

TEST(Resampling, TellsARealDifferenceFromNone) {
  const Sample sample(1000, 4);
  const PairedTest real = paired_test(2, sample.gold, sample.answers(0.45F), sample.answers(0.9F), {});
  EXPECT_LT(real.p_value, 0.01);
  EXPECT_GT(real.interval.low, 0);
  EXPECT_EQ(paired_test(2, sample.gold, sample.answers(0.5F), sample.answers(0.5F), {}).p_value, 1);
}

}  // namespace
}  // namespace seemly::metrics
