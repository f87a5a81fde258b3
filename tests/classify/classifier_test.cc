#include "seemly/classifier.h"

#include <gmock/gmock.h>
#include <sys/mman.h>

#include <thread>

#include "classify/any_scorer.h"
#include "classify/cnn_scorer.h"
#include "classify/default_model.h"
#include "engine/folded_cnn.h"
#include "support/any_text.h"
#include "support/each_instruction_set.h"
#include "support/error_of.h"
#include "support/scratch_folder.h"
#include "text/tokenizer.h"

namespace seemly {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> any_texts(size_t count, uint64_t seed) {
  Random random(seed);
  std::vector<std::string> texts(count);
  for (std::string& text : texts) text = test::any_text(random, random.chance(0.02F) ? 600 : 24);
  return texts;
}

std::vector<float> all_scores(const Classifier& classifier, const std::vector<std::string>& texts, size_t batch_size) {
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  std::vector<float> scores;
  std::vector<Result> results;
  for (size_t first = 0; first < views.size(); first += batch_size) {
    classifier.classify(std::span(views).subspan(first, std::min(batch_size, views.size() - first)), results);
    for (const Result& result : results) scores.insert(scores.end(), result.scores.begin(), result.scores.end());
  }
  return scores;
}

// A model of its own, so that no row is cached yet.
Classifier cold_classifier() { return classifier_of(std::make_shared<CnnScorer>(default_model())); }

std::vector<std::string> span_texts(const Classifier& classifier, std::string_view text) {
  std::vector<std::string> found;
  for (const Span& span : classifier.classify(text, {.spans = true}).spans)
    found.emplace_back(text.substr(span.begin, span.end - span.begin));
  return found;
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(DefaultModel, HasAValidChecksum) {
  const test::ScratchFolder folder;
  EXPECT_EQ(model::ModelFile::open(folder.write("m", default_model().bytes())).checksum(), default_model().checksum());
}

TEST(Scores, AreTheSameOnEveryInstructionSetBatchSizeAndThread) {
  const std::vector<std::string> texts = any_texts(1500, 1);
  const std::vector<float> expected = all_scores(cold_classifier(), texts, texts.size());
  test::for_each_instruction_set([&] { EXPECT_EQ(all_scores(cold_classifier(), texts, 100), expected); });

  const Classifier shared = cold_classifier();
  std::vector<std::jthread> threads;
  for (const size_t batch_size : {1, 7, 64, 1500}) {
    threads.emplace_back([&, batch_size] { EXPECT_EQ(all_scores(shared, texts, batch_size), expected) << batch_size; });
  }
}

TEST(Scores, AreTheSameForAnyUnknownLoneCharacter) {
  const Classifier classifier;
  const Result georgian = classifier.classify("see you at the game ყ");
  EXPECT_EQ(georgian.flagged, false);
  for (const std::string letter : {"ކ", "ڍ", "ቴ"}) {
    EXPECT_EQ(classifier.classify("see you at the game " + letter).scores, georgian.scores) << letter;
  }
}

TEST(Scores, NeverDependOnTheCache) {
  // More words than either cache holds, each seen again soon and again late.
  const engine::FoldedCnn roomy(default_model());
  const engine::FoldedCnn cramped(default_model(), /*cache_bytes=*/20000);
  Random random(2);
  std::vector<std::string> texts(4000);
  for (size_t i = 0; i < texts.size(); ++i) {
    for (int word = 0; word < 4; ++word) {
      texts[i] +=
          std::string(roomy.lexicon().word(random.below(12000))) + " qz" + std::to_string(i + random.below(900)) + "x ";
    }
  }
  text::Words words;
  text::Tokenizer().tokenize(roomy.lexicon(), text::Disguises::kUndo,
                             std::vector<std::string_view>(texts.begin(), texts.end()), words);
  std::vector<text::Window> windows;
  for (size_t i = 0; i < texts.size(); ++i)
    text::add_windows(texts[i], words.of_text(i), true, words.text_starts[i], windows);

  const size_t count = default_model().info().outputs.scores.size();
  std::vector<float> together(windows.size() * count);
  std::vector<float> alone(together.size());
  cramped.window_logits(words, windows, together.data());
  for (size_t i = windows.size(); i-- > 0;) roomy.window_logits(words, {&windows[i], 1}, &alone[i * count]);
  EXPECT_EQ(together, alone);
}

TEST(Familiarity, TheShortCutAgreesWithTheFullCount) {
  const engine::FoldedCnn network(default_model());
  const Familiarity familiarity(network.lexicon());
  const std::vector<std::string> texts = any_texts(2000, 7);
  text::Words words;
  text::Tokenizer().tokenize(network.lexicon(), text::Disguises::kUndo,
                             std::vector<std::string_view>(texts.begin(), texts.end()), words);
  std::vector<uint8_t> verdicts(texts.size());
  familiarity.find_unfamiliar(words, verdicts.data());
  size_t unfamiliar = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    const bool expected = Familiarity::unfamiliar(familiarity.evidence(words, words.of_text(i)));
    ASSERT_EQ(verdicts[i] != 0, expected) << texts[i];
    unfamiliar += expected;
  }
  EXPECT_THAT(unfamiliar, testing::AllOf(testing::Gt(10), testing::Lt(texts.size() - 10)));
}

TEST(Classifier, LongTextIsNeitherCutNorDiluted) {
  const Classifier classifier;
  const std::string clean = repeated("The garden looks lovely in the morning. ", 3000);
  const Result sentence = classifier.classify("You are a stupid idiot.");
  EXPECT_EQ(classifier.classify(clean).scores, classifier.classify("The garden looks lovely in the morning.").scores);
  const std::string at_the_end = clean + "You are a stupid idiot. ";
  const std::string in_the_middle = at_the_end + clean;
  for (const std::string& text : {at_the_end, in_the_middle}) {
    const Result result = classifier.classify(text, {.spans = true, .sentences = true});
    EXPECT_EQ(result.scores[0], sentence.scores[0]);
    EXPECT_EQ(result.target, sentence.target);
    ASSERT_FALSE(result.spans.empty());
    EXPECT_TRUE(result.spans.front().begin >= clean.size() && result.spans.back().end < clean.size() + 23);
    EXPECT_TRUE(result.sentences[3000].flagged);
    EXPECT_TRUE(result.flagged_share > 0 && result.flagged_share < 0.001);
  }
}

TEST(Classifier, HasALimitOfSize) {
  constexpr size_t kLimit = size_t{1} << 30;
  void* zeros = mmap(nullptr, kLimit, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(zeros, MAP_FAILED);
  const std::span text(static_cast<char*>(zeros), kLimit);
  std::ranges::copy(std::string_view(" you idiot  "), text.last(12).begin());
  EXPECT_THAT(test::error_of([&] { Classifier().classify({text.data(), kLimit}); }), HasSubstr("limit of 1 GiB"));
  if (std::getenv("SEEMLY_SLOW") != nullptr) {
    const Result result = Classifier().classify({text.data(), kLimit - 1});
    EXPECT_EQ(result.flagged, true);
  }
  munmap(zeros, kLimit);
}

TEST(Classifier, TextWithoutWordsScoresNothing) {
  for (const char* text : {"", " ", "*****", "?!..."}) EXPECT_LT(Classifier().classify(text).scores[0], 1e-6) << text;
}

TEST(Spans, KeepTheirRulesOnAnyBytes) {
  Policy listed;
  listed.allowed = {"stupid"};
  listed.blocked = {"nice day", "Bob", "😀"};
  Policy strict;
  strict.thresholds = {{"offensive", 0.02F, ""}};
  for (const Classifier& classifier : {Classifier(), Classifier(listed), Classifier(strict)}) {
    size_t flagged = 0;
    for (const std::string& text : any_texts(2000, 3)) {
      SCOPED_TRACE(text);
      const Result result = classifier.classify(text, {.spans = true});
      ASSERT_EQ(result.flagged, !result.spans.empty());
      flagged += result.spans.empty() ? 0 : 1;
      const std::string censored = classifier.censor(text);
      ASSERT_EQ(censored == text, result.spans.empty());
      ASSERT_EQ(classifier.classify(censored).flagged, false);
      ASSERT_EQ(classifier.censor(censored), censored);

      std::string rebuilt;
      size_t position = 0;
      for (const Span& span : result.spans) {
        ASSERT_TRUE(position <= span.begin && span.begin < span.end && span.end <= text.size());
        const std::string words = text.substr(span.begin, span.end - span.begin);
        const Span all{0, words.size(), 1};
        rebuilt += text.substr(position, span.begin - position) + censor(words, {&all, 1});
        position = span.end;
      }
      ASSERT_EQ(censored, rebuilt + text.substr(position));
    }
    EXPECT_GT(flagged, 200);
  }
}

TEST(Censor, MasksWhatAReaderSees) {
  Policy policy;
  policy.thresholds = {{"offensive", 1.0F, ""}};
  policy.blocked = {"melon", "🍉", "water ice"};
  const Classifier classifier(policy);
  const std::pair<std::string_view, std::string_view> cases[] = {{"Café MELON!", "Café *****!"},
                                                                 {"me\u0301lo\u200Bn\xFF.", "*****\xFF."},
                                                                 {"<i>me<b>l</b>on</i>", "<i>**<b>*</b>**</i>"},
                                                                 {"**m&#101;lon**", "*********"},
                                                                 {"a m e l o n", "a *********"},
                                                                 {"🍉🏽 🙂\u200D🍉 🙂", "* * 🙂"},
                                                                 {"𝐦𝐞𝐥𝐨𝐧", "*****"},
                                                                 {"water <i>ice</i>", "******<i>***</i>"}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(classifier.censor(text), expected);
  EXPECT_EQ(classifier.censor("a me\u0301lon", {.character = "█"}), "a █████");
  EXPECT_EQ(classifier.censor("a m\u0301elon", {.keep_first = true}), "a m\u0301****");
  EXPECT_EQ(classifier.censor("a <b>me</b>lon", {.replacement = "[fruit]"}), "a <b>[fruit]</b>");
}

TEST(Lists, BlockWholeWordsThroughDisguises) {
  Policy policy;
  policy.blocked = {"Zorblax", "buy gold", "pen", "noob", "1234"};
  policy.allowed = {"pen pal"};
  const Classifier classifier(policy);
  for (const char* text : {"ZORBLAX", "z0rbl4x", "z o r b l a x", "zοrblax", "zooorblax", "z*rblax", "youzorblax",
                           "n00b", "zorblax's", "Buy, g0ld!", "a pen", "1234"}) {
    const Result result = classifier.classify(text);
    EXPECT_TRUE(result.blocked && result.flagged == true) << text;
  }
  for (const char* text : {"zorblaxian", "zorblaxq", "buy more gold", "open pencil", "my pen pal",
                           "we buy. Gold is dear", "12345", "4321"}) {
    EXPECT_FALSE(classifier.classify(text).blocked) << text;
  }
  EXPECT_THAT(span_texts(classifier, "please buy  gold today"), ElementsAre("buy  gold"));
  const std::string_view text = "you 1diot, what a lovely zorblax";
  EXPECT_EQ(Classifier(Policy{{}, {}, {"1diot", "zorblax"}}).classify(text).scores, Classifier().classify(text).scores);
}

TEST(Lists, AnEntryMatchesItself) {
  for (const char* entry :
       {"Melon! Answers", "melon. com", "melon\nrind", "pneumonoultramicroscopicsilicovolcanoconiosis"}) {
    EXPECT_TRUE(Classifier(Policy{{}, {}, {entry}}).classify(entry).blocked) << entry;
  }
}

TEST(Lists, AllowedWordsCountForNothing) {
  Policy policy;
  policy.allowed = {"stupid"};
  const Classifier classifier(policy);
  EXPECT_EQ(classifier.classify("this stuuupid game").scores, Classifier().classify("this game").scores);
  EXPECT_EQ(classifier.censor("a stupid idiot"), "a stupid *****");
}

TEST(Lists, RefuseEntriesThatCannotWork) {
  const auto error_with = [](const std::string& allowed, const std::string& blocked) {
    return test::error_of([&] { const Classifier classifier(Policy{{}, {allowed}, {blocked}}); });
  };
  EXPECT_THAT(error_with("fine", "!!!"), HasSubstr("no word"));
  EXPECT_THAT(error_with("fine", "c++"), HasSubstr("letters alone"));
  EXPECT_THAT(error_with("fine", "spam.com"), HasSubstr("link"));
  EXPECT_THAT(error_with("Melon", "melon"), HasSubstr("both allowed and blocked"));
}

TEST(PolicyFile, SetsThresholdsAndNamesTheLineOfAMistake) {
  const test::ScratchFolder folder;
  const auto open = [&](std::string_view toml) { return Classifier(Policy::load(folder.write("p.toml", toml))); };
  EXPECT_EQ(open("[thresholds]\noffensive = 0").classify("hello").flagged, true);
  EXPECT_TRUE(open("block = ['hello']\n[thresholds]\noffensive = false").classify("hello").blocked);
  const std::pair<std::string_view, std::string_view> mistakes[] = {
      {"\nalow = []", "line 2: unknown key 'alow'"},
      {"[thresholds]\n\nofensive = 0.5", "line 3: the model has no score 'ofensive'"},
      {"[thresholds]\noffensive = 50", "line 2: the threshold of 'offensive' must be from 0 to 1"},
      {"[thresholds]\noffensive = 'high'", "line 2: 'offensive' must be a number"},
      {"[thresholds]\nblock = ['x']", "line 2: move 'block' above"},
      {"block = [\n'a',\n3]", "line 3: each entry"},
      {"block = [a]", "line 1: not valid TOML"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(test::error_of([&] { open(mistake.first); }), HasSubstr(std::string(mistake.second)));
  }
}

TEST(PolicyFile, RefusesKeysThatAreNestedWithoutEnd) {
  const test::ScratchFolder folder;
  const auto load = [&](const std::string& toml) { return Policy::load(folder.write("p.toml", toml)); };
  const std::string key = repeated("a.", 200000) + "a";
  const std::string quoted_key = repeated(R"("=".',' . )", 100000) + "a";
  const std::string odd_strings = "a = {b = '''\n'''', c = \"\\\"\", d = '\\', ";
  for (const std::string& toml :
       {"\n" + key + " = 1", "# it's\n[" + key + "]", "\n[[" + quoted_key + "]]", odd_strings + key + " = 1}"}) {
    EXPECT_THAT(test::error_of([&] { load(toml); }), HasSubstr("line 2: too many dots"));
  }
  const std::string dots(100, '.');
  const std::string entries = "'a" + dots + R"(', "\")" + dots + "\", \"\"\"\"\n" + dots + R"(""")";
  EXPECT_EQ(load("# " + dots + "\nblock = [" + entries + "]").blocked.size(), 3);
}

}  // namespace
}  // namespace seemly
