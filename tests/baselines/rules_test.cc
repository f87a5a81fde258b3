#include "baselines/rules.h"

#include <gmock/gmock.h>

#include "baselines/mining.h"
#include "classify/any_scorer.h"
#include "seemly/classifier.h"
#include "support/any_text.h"
#include "support/error_of.h"
#include "support/scratch_folder.h"

namespace seemly::baselines {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// "shut up" offends though neither word does alone, and "clown" marks the texts that have a target.
dataset::Dataset toy_data() {
  dataset::Dataset data;
  data.outputs.add_binary("offensive");
  data.outputs.add_binary("targeted");
  for (int copy = 0; copy < 12; ++copy) {
    for (const char* text : {"the dolt", "the clown", "shut up"})
      data.examples.push_back({text, {1, text[4] == 'c' ? 1.0F : 0.0F}});
    for (const char* text : {"the shut", "up the", "lovely"}) data.examples.push_back({text, {0, NAN}});
  }
  data.examples.push_back({"rare", {1, 0}});
  return data;
}

Classifier rules(std::string_view system, uint64_t seed = 1) {
  const test::ScratchFolder folder;
  const RuleOptions options{{folder.write("words.txt", "Oaf\r\n\r\nHalf-Wit\r\nimbecile\r\na$$\r\n"),
                             folder.write("table.csv", "ngram,share\rwaste of space,0.5\rnumpty,0.7")},
                            seed};
  return classifier_of(load_rules(train_rules(system, toy_data(), options)));
}

// The answer's place among the scores, or its one score, and the reason.
std::string verdict(const Classifier& classifier, std::string_view text) {
  const Result result = classifier.classify(text, {.spans = true});
  const auto highest = std::ranges::max_element(result.scores);
  const int answer = result.scores.size() == 1 ? static_cast<int>(*highest) : highest - result.scores.begin();
  return std::to_string(answer) + " " + result.reason;
}

TEST(Mining, KeepsTheShortestExpressionsThatStandOut) {
  const dataset::Dataset data = toy_data();
  const Corpus corpus(data);
  EXPECT_THAT(mine_expressions(data, corpus, data.outputs.heads[0], true, 3), ElementsAre("clown", "dolt", "shut up"));
  EXPECT_THAT(mine_expressions(data, corpus, data.outputs.heads[0], false, 3),
              ElementsAre("lovely", "the shut", "up the"));
}

TEST(Rules, A1MatchesExactlyOrInPartUnlessNegated) {
  const Classifier a1 = rules("rules-a1");
  EXPECT_EQ(verdict(a1, "lovely, now Shut UP"), "1 offensive expression: \"Shut UP\"");
  EXPECT_EQ(verdict(a1, "what clowns"), "1 partial match of an offensive word: \"clowns\"");
  EXPECT_EQ(verdict(a1, "a megadolt"), "1 partial match of an offensive word: \"megadolt\"");
  EXPECT_EQ(verdict(a1, "he isn’t a dolt"), "0 offensive expression used only with a negation: \"isn’t a dolt\"");
  EXPECT_EQ(verdict(a1, "not a dolt but a real clown"), "1 offensive expression: \"clown\"");
  EXPECT_EQ(verdict(a1, "No. The dolt"), "1 offensive expression: \"dolt\"");
  EXPECT_EQ(verdict(a1, "a lovely day"), "0 non-offensive expression: \"lovely\"");
}

TEST(Rules, A1GuessesFromTheSeedAndTheText) {
  const auto guesses = [](uint64_t seed) {
    const Classifier a1 = rules("rules-a1", seed);
    std::vector<bool> flags(400);
    for (int i = 0; i < 400; ++i) flags[i] = a1.classify("day " + std::to_string(i)).flagged == true;
    return flags;
  };
  const std::vector<bool> first = guesses(1);
  EXPECT_NEAR(std::count(first.begin(), first.end(), true), 200, 40);
  EXPECT_EQ(first, guesses(1));
  EXPECT_NE(first, guesses(2));
}

TEST(Rules, A2UsesTheMinedListAndTheFiles) {
  const Classifier a2 = rules("rules-a2");
  EXPECT_EQ(verdict(a2, "not a dolt"), "1 offensive expression: \"dolt\"");
  EXPECT_EQ(verdict(a2, "a waste of space"), "1 on a word list: \"waste of space\"");
  EXPECT_EQ(verdict(a2, "a waste of time on an ngram"), "0 no listed word");
  EXPECT_EQ(a2.censor("oaf, half-wit and loaf"), "***, ****-*** and loaf");
  EXPECT_THAT(test::error_of([] { train_rules("rules-a2", toy_data(), {}); }), HasSubstr("--lists"));
}

TEST(Rules, A3DropsShortWordsAndAddsSynonyms) {
  const Classifier a3 = rules("rules-a3");
  EXPECT_EQ(verdict(a3, "an oaf and a dolt"), "0 no listed word");
  EXPECT_EQ(verdict(a3, "a numpty"), "1 on a word list: \"numpty\"");
  EXPECT_EQ(verdict(a3, "a buffoon"), "1 synonym of a listed word: \"buffoon\"");
}

TEST(Rules, B1LooksForCuesAndANameInTheMiddle) {
  const Classifier b1 = rules("rules-b1");
  EXPECT_EQ(verdict(b1, "what a clown"), "1 cue word: \"clown\"");
  EXPECT_EQ(verdict(b1, "that is Émile all over"), "1 proper name towards the middle: \"Émile\"");
  for (const char* text :
       {"that is just like Bob", "that is SO very bad", "so bad. That it is", "and so I'm off now"}) {
    EXPECT_EQ(verdict(b1, text)[0], '0') << text;
  }
}

TEST(Rules, B3CountsCapitalsButNotTagsOrMentions) {
  const Classifier b3 = rules("rules-b3");
  EXPECT_EQ(verdict(b3, "What a DAY"), "1 two or more capitalised words: \"What\", \"DAY\"");
  EXPECT_EQ(verdict(b3, "@USER @Bob What #NewTag #Dolt URL"), "0 fewer than two capitalised words: \"What\"");
}

TEST(Rules, PronounsDecideB2AndC) {
  const Classifier b2 = rules("rules-b2");
  EXPECT_EQ(verdict(b2, "They're late"), "1 plural pronoun: \"They're\"");
  EXPECT_EQ(verdict(b2, "the theme"), "0 no pronoun");
  const Classifier c = rules("rules-c");
  EXPECT_EQ(verdict(c, "they saw her"), "0 singular pronoun: \"her\"");
  EXPECT_EQ(verdict(c, "they saw"), "1 plural pronoun: \"they\"");
  EXPECT_EQ(verdict(c, ""), "2 no pronoun");
}

TEST(Rules, AnyBytesGetAReasonThatFitsTheScore) {
  Random random(1);
  for (const char* system : {"rules-a1", "rules-a2", "rules-a3", "rules-b1", "rules-b2", "rules-b3", "rules-c"}) {
    const Classifier classifier = rules(system);
    for (int round = 0; round < 300; ++round) {
      const std::string text = test::any_text(random) + (round % 2 == 0 ? " dolt " : "") + test::any_text(random);
      const Result result = classifier.classify(text, {.spans = true});
      EXPECT_FALSE(result.reason.empty());
      EXPECT_EQ(result.flagged == true, !result.spans.empty());
    }
  }
}

}  // namespace
}  // namespace seemly::baselines
