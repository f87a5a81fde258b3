#include <gmock/gmock.h>
#include <oneapi/tbb/task_arena.h>

#include <numeric>

#include "classify/any_scorer.h"
#include "classify/cnn_scorer.h"
#include "engine/embedding.h"
#include "seemly/classifier.h"
#include "support/each_instruction_set.h"
#include "support/error_of.h"
#include "support/numerical_gradient.h"
#include "support/scratch_folder.h"
#include "train/adapt.h"
#include "train/cnn.h"
#include "train/convolution.h"
#include "train/kernels.h"
#include "train/quantise.h"
#include "train/tuning.h"

namespace seemly::train {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

// A text is offensive when it has `rude` with no "not" before it, and then "you" or "they" gives its target.
dataset::Dataset toy_data(size_t rows, uint64_t seed, const std::string& rude = "turnip") {
  constexpr std::string_view kFiller[] = {"the", "old", "garden", "is", "green", "today", "and", "quiet", "very"};
  dataset::Dataset data;
  data.outputs.add_binary("offensive");
  data.outputs.add_classes("target", {"individual", "group"});
  Random random(seed);
  while (data.size() < rows) {
    dataset::Example& example = data.examples.emplace_back();
    const auto add_filler = [&] {
      for (size_t count = random.below(5); count > 0; --count)
        (example.text += kFiller[random.below(std::size(kFiller))]) += ' ';
    };
    const float group = random.chance(0.5F) ? 1 : 0;
    const size_t kind = random.below(3);
    add_filler();
    example.text += group > 0 ? "they " : "you ";
    add_filler();
    example.text += kind == 0 ? rude + " " : kind == 1 ? "not " + rude + " " : "";
    add_filler();
    example.labels = kind == 0 ? std::vector<float>{1, 1 - group, group} : std::vector<float>{0, NAN, NAN};
  }
  return data;
}

CnnOptions toy_options() {
  CnnOptions options{.vectors = {.dimensions = 15}, .groups = {{2, 20}, {3, 70}}, .hidden = 20, .ngram_buckets = 500};
  options.schedule.epochs = 8;
  options.schedule.rate = 0.005F;
  return options;
}

const model::ModelFile& toy_model() {
  static const model::ModelFile file = train_cnn(toy_data(600, 1), toy_data(200, 2), toy_options());
  return file;
}

struct ToyNetwork {
  explicit ToyNetwork(const engine::Shape& shape, text::Lexicon words, dataset::Dataset labelled)
      : lexicon(std::move(words)),
        data(std::move(labelled)),
        corpus(data, lexicon, shape.disguises),
        network(
            Embeddings(lexicon, Matrix(lexicon.size() + engine::kUnknownKinds, shape.dimensions), shape.ngram_buckets),
            std::make_unique<Convolution>(shape, random), shape.hidden, data.outputs, {}, random) {}

  Random random{5};
  text::Lexicon lexicon;
  dataset::Dataset data;
  Corpus corpus;
  Network network;
};

TEST(Network, GradientsMatchDifferences) {
  dataset::Dataset data = toy_data(6, 3);
  data.examples[0].spans = {{0, 3, 0.8F}};
  data.examples[1].labels = {0.3F, 0.25F, 0.75F};
  data.examples[1].weight = 2;
  for (int i = 0; i < 40; ++i) data.examples[2].text += i % 2 == 0 ? "old garden. " : "is green. ";
  ToyNetwork toy({4, {{2, 3}, {3, 2}, {5, 2}}, 5, 0}, text::Lexicon("the\nyou\nthey\nturnip\nold\ngarden\n"), data);
  Network& network = toy.network;
  network.word_learning = {0.5F, true};
  for (float& value : network.embeddings.own.values) value = toy.random.uniform(-1, 1);
  for (Parameter* parameter : network.parameters()) {
    for (float& value : parameter->value.values) value = toy.random.uniform(-0.5F, 0.7F);
  }
  const std::vector<size_t> batch = {0, 1, 2, 3, 4, 5};
  const Loss loss(toy.data, /*balance=*/true);
  const auto loss_now = [&] {
    Random same_dropout(7);
    network.forward(toy.corpus, batch, &same_dropout);
    return network.backward(toy.corpus, batch, loss);
  };
  const auto difference = [&](float& value) { return test::numerical_gradient(loss_now, value); };

  loss_now();
  std::vector<Matrix> gradients;
  for (Parameter* parameter : network.parameters()) gradients.push_back(parameter->gradient);
  for (size_t p = 0; p < gradients.size(); ++p) {
    EXPECT_GT(dot(gradients[p][0], gradients[p][0], gradients[p].values.size()), 1e-6) << p;
    for (size_t i = 0; i < gradients[p].values.size(); ++i) {
      EXPECT_NEAR(gradients[p].values[i], difference(network.parameters()[p]->value.values[i]), 3e-3) << p << ", " << i;
    }
  }
  for (const text::Word& word : toy.corpus.words.of_text(0)) {
    for (size_t i = 0; i < network.embeddings.dimensions() && word.known(); ++i) {
      loss_now();
      const float analytic = network.term_gradient()[network.embeddings.add(toy.corpus.words, word)][i];
      EXPECT_NEAR(analytic, difference(network.embeddings.own[word.id][i]), 3e-3);
    }
  }
}

TEST(Kernels, MatchPlainLoops) {
  constexpr size_t kSize = 39;
  Random random(4);
  const Matrix in = Parameter(4, kSize, 1, random).value;
  test::for_each_instruction_set([&] {
    Matrix out(6, kSize);
    add_scaled(2, in[0], out[0], kSize);
    add_product(in[0], in[1], out[0], kSize);
    rectified_maximum(in[0], 3, kSize, in[3], out[1], out[2]);
    Matrix gradient = in;
    adam_update({0.1F, 0.9F, 0.99F, 1e-8F}, out[3], gradient[0], out[4], out[5], kSize);
    float product = 0;
    for (size_t i = 0; i < kSize; ++i) {
      product += in[0][i] * in[1][i];
      EXPECT_NEAR(out[0][i], 2 * in[0][i] + in[0][i] * in[1][i], 1e-6);
      const float largest = std::max({in[0][i], in[1][i], in[2][i]});
      EXPECT_NEAR(out[1][i], std::max(0.0F, largest + in[3][i]), 1e-6);
      EXPECT_TRUE(out[1][i] == 0 || in[static_cast<size_t>(out[2][i])][i] == largest);
      EXPECT_NEAR(out[3][i], -0.1F * (0.1F * in[0][i]) / std::sqrt(0.01F * in[0][i] * in[0][i]), 1e-4);
      EXPECT_EQ(gradient[0][i], 0);
    }
    EXPECT_NEAR(dot(in[0], in[1], kSize), product, 1e-5);
  });
}

TEST(Parameter, MaxNormShortensOnlyLongRows) {
  Parameter parameter(2, 2);
  parameter.value.values = {6, 8, 1, 2};
  parameter.limit_row_norms(5);
  EXPECT_THAT(parameter.value.values, Pointwise(FloatNear(1e-6), {3, 4, 1, 2}));
}

TEST(Cnn, LearnsWordOrderTargetsAndWhichWordOffends) {
  const Classifier classifier = classifier_of(std::make_shared<CnnScorer>(toy_model()));
  EXPECT_EQ(classifier.classify("you not turnip today").flagged, false);
  EXPECT_GT(classifier.classify("they very turnip").scores[2], 0.9);
  EXPECT_EQ(classifier.censor("you old turnip today"), "you old ****** today");
}

TEST(Cnn, ASeedRepeatsARunOnAnyNumberOfThreads) {
  CnnOptions options = toy_options();
  const auto run = [&] { return train_cnn(toy_data(600, 1), toy_data(200, 2), options).checksum(); };
  EXPECT_EQ(tbb::task_arena(1).execute(run), toy_model().checksum());
  options.seed = 2;
  EXPECT_NE(run(), toy_model().checksum());
}

TEST(Cnn, DivergenceIsAClearError) {
  CnnOptions options = toy_options();
  options.schedule.rate = 1e6;
  EXPECT_THAT(test::error_of([&] { train_cnn(toy_data(200, 1), toy_data(50, 2), options); }), HasSubstr("diverged"));
}

TEST(Cnn, TheEngineAgreesWithTheFloatNetworkThatItRestores) {
  dataset::Dataset data = toy_data(300, 6);
  data.examples[0].text = "Unseen wurds and turnipp";
  for (int i = 0; i < 40; ++i) data.examples[1].text += i == 9 ? "they turnip. " : "you garden. ";
  const engine::FoldedCnn stored(toy_model());
  ToyNetwork toy(stored.shape(), stored.lexicon(), data);
  restore(toy_model(), toy.network);
  Matrix scores = predict_logits(toy.network, toy.corpus, data.size());
  engine::activate(data.outputs, {}, scores.values);
  EXPECT_THAT(scores_of(CnnScorer(toy_model()), data).values, Pointwise(FloatNear(0.03), scores.values));
}

TEST(StartingVectors, ComeFromAFileReducedAndFrozenOnRequest) {
  const test::ScratchFolder folder;
  const auto path = folder.write("v.vec", "4 3\nThe 1 0 0\nturnip 0 1 0\nswede 0 1 0.01\n, 5 5 5\n");
  Random random(1);
  const StartingVectors start = starting_vectors(toy_data(50, 1), text::Disguises::kUndo, {path, 2, 100, true}, random);
  const auto vector_of = [&](std::string_view word) {
    const float* row = start.vectors[start.lexicon.find(word)];
    return std::vector<float>(row, row + start.vectors.columns);
  };
  EXPECT_EQ(start.pretrained, 3);
  EXPECT_EQ(start.frozen, 2);
  EXPECT_THAT(vector_of("swede"), Pointwise(FloatNear(0.02), vector_of("turnip")));
  EXPECT_THAT(vector_of("the"), testing::Not(Pointwise(FloatNear(0.2), vector_of("turnip"))));

  Embeddings embeddings(start.lexicon, start.vectors, 0, start.frozen);
  embeddings.add({}, {0, 0, 0, text::Match::kExact, false});
  embeddings.update(Parameter(1, 4, 1, random).value, 0.1F);
  EXPECT_EQ(embeddings.own[0][1], start.vectors[0][1]);
  EXPECT_NE(embeddings.own[0][3], start.vectors[0][3]);
}

TEST(Calibration, GivesTheReferenceItsOwnDistribution) {
  dataset::Dataset reference;
  reference.outputs.add_binary("toxicity");
  Matrix logits(1000, 1);
  for (size_t i = 0; i < logits.rows; ++i) {
    logits[i][0] = static_cast<float>(i) / 100 - 9;
    reference.examples.push_back({"", {static_cast<float>(i * 7 % 1000) / 1000}});
  }
  engine::activate(reference.outputs, fit_calibration(reference, logits), logits.values);
  EXPECT_TRUE(std::is_sorted(logits.values.begin(), logits.values.end()));
  for (const size_t i : {200, 500, 800}) EXPECT_NEAR(logits[i][0], static_cast<float>(i) / 1000, 0.02);
}

TEST(Adapt, LearnsNewWordsAndKeepsUnlabelledScores) {
  const auto only_offensive = [](dataset::Dataset data) {
    data.outputs = {};
    data.outputs.add_binary("offensive");
    for (dataset::Example& example : data.examples) example.labels.resize(1);
    return data;
  };
  EXPECT_EQ(classifier_of(std::make_shared<CnnScorer>(toy_model())).classify("they old wazzock").flagged, false);
  const Classifier adapted = classifier_of(
      std::make_shared<CnnScorer>(adapt(toy_model(), only_offensive(toy_data(400, 7, "wazzock")),
                                        only_offensive(toy_data(100, 8, "wazzock")), kAdaptingSchedule, 1)));
  EXPECT_EQ(adapted.censor("they old wazzock"), "they old *******");
  EXPECT_EQ(adapted.classify("they old turnip").flagged, true);
  EXPECT_GT(adapted.classify("they old turnip").scores[2], 0.9);
}

}  // namespace
}  // namespace seemly::train
