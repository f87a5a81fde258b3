#include "baselines/linear.h"

#include <gmock/gmock.h>

#include "baselines/linear_model.h"
#include "classify/any_scorer.h"
#include "seemly/classifier.h"
#include "support/error_of.h"

namespace seemly::baselines {
namespace {

using testing::HasSubstr;

dataset::Dataset toy_data() {
  dataset::Dataset data;
  data.outputs.add_binary("offensive");
  data.outputs.add_classes("target", {"individual", "group", "other"});
  for (int copy = 0; copy < 100; ++copy) {
    data.examples.push_back({"a fine day __label__1", {0, NAN, NAN, NAN}});
    data.examples.push_back({"he is a dolt", {1, 1, 0, 0}});
    data.examples.push_back({"a fine walk", {0, NAN, NAN, NAN}});
    data.examples.push_back({"they are each a dolt", {1, 0, 1, 0}});
  }
  return data;
}

TEST(TfIdf, MergesRepeatsAndScalesToUnitLength) {
  const std::vector<float> idf = {4 / (1 + std::log(2.0F)), 9, 3 / (1 + std::log(3.0F))};
  for (int round = 0; round < 2; ++round) {
    std::vector<Feature> features = {{2, 1}, {0, 1}, {2, 1}, {0, 1}, {2, 1}};
    weigh_by_tf_idf(idf, features);
    ASSERT_EQ(features.size(), 2);
    EXPECT_FLOAT_EQ(features[0].value, 0.6F);
    EXPECT_FLOAT_EQ(features[1].value, 0.8F);
  }
}

TEST(Linear, BothSystemsLearnEveryHeadInSilence) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const model::ModelFile files[] = {fit_logistic(toy_data(), {}), fit_fasttext(toy_data(), {.epochs = 20}, 1)};
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  for (const model::ModelFile& file : files) {
    const Classifier classifier = classifier_of(load_linear(file));
    EXPECT_EQ(classifier.classify("he is a DOLT").target, Target::kIndividual);
    EXPECT_EQ(classifier.classify("they are each a dolt").target, Target::kGroup);
    EXPECT_EQ(classifier.censor("a dolt, a dolt"), "a ****, a ****");
    EXPECT_EQ(classifier.classify("a fine evening").flagged, false);
    const std::vector<float> scores = classifier.classify("").scores;
    EXPECT_NEAR(scores[1] + scores[2] + scores[3], 1, 1e-5);
  }
}

TEST(Linear, SpansScoreFromZeroToOneWhateverTheWeights) {
  const model::ModelFile fitted = fit_logistic(toy_data(), {});
  const std::vector<float> weights(fitted.values<float>("weights").size(), 3e38F);
  model::Tensors tensors = fitted.tensors();
  tensors["weights"] = model::Tensor::of(weights);
  const Result result = classifier_of(load_linear({fitted.info(), tensors})).classify("dolt", {.spans = true});
  EXPECT_THAT(result.spans, testing::ElementsAre(Span{0, 4, 1}));
}

TEST(Linear, FastTextReportsDivergence) {
  EXPECT_THAT(test::error_of([] { fit_fasttext(toy_data(), {.learning_rate = 1e30F}, 1); }), HasSubstr("diverged"));
}

}  // namespace
}  // namespace seemly::baselines
