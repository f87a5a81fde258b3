// Both APIs through the shared library, so that whatever they need must be exported.
#include <gmock/gmock.h>

#include <cmath>
#include <cstdint>
#include <thread>

#include "seemly/classifier.h"
#include "seemly/seemly.h"
#include "support/any_text.h"
#include "support/scratch_folder.h"

namespace seemly {
namespace {

using testing::HasSubstr;

constexpr std::string_view kRude = "you are an idiot";

using Handle = std::unique_ptr<seemly_classifier, decltype(&seemly_close)>;
using Results = std::unique_ptr<seemly_result[], decltype(&seemly_free)>;

Handle open(const char* model = nullptr, const char* policy = nullptr) {
  seemly_classifier* classifier = nullptr;
  EXPECT_EQ(seemly_open(model, policy, &classifier), SEEMLY_OK) << seemly_last_error();
  return {classifier, seemly_close};
}

Results classify(const Handle& classifier, std::string_view text, unsigned flags = 0) {
  seemly_result* result = nullptr;
  EXPECT_EQ(seemly_classify(classifier.get(), text.data(), text.size(), flags, &result), SEEMLY_OK);
  return {result, seemly_free};
}

Results classify_many(const Handle& classifier, const std::vector<std::string>& texts) {
  std::vector<const char*> starts;
  std::vector<size_t> sizes;
  for (const std::string& text : texts) {
    starts.push_back(text.data());
    sizes.push_back(text.size());
  }
  seemly_result* results = nullptr;
  EXPECT_EQ(seemly_classify_many(classifier.get(), starts.data(), sizes.data(), texts.size(), SEEMLY_SPANS, &results),
            SEEMLY_OK);
  return {results, seemly_free};
}

std::string censored(const Handle& classifier, std::string_view text, const seemly_mask* mask = nullptr) {
  char* bytes = nullptr;
  size_t size = 0;
  EXPECT_EQ(seemly_censor(classifier.get(), text.data(), text.size(), mask, &bytes, &size), SEEMLY_OK);
  EXPECT_EQ(bytes[size], '\0');
  std::string copy(bytes, size);
  seemly_free(bytes);
  return copy;
}

bool same(const seemly_result& got, const Result& wanted) {
  std::vector<Span> spans(got.span_count);
  for (size_t i = 0; i < spans.size(); ++i) spans[i] = {got.spans[i].begin, got.spans[i].end, got.spans[i].score};
  return got.has_verdict && got.flagged == wanted.flagged && got.unfamiliar == wanted.unfamiliar &&
         got.blocked == wanted.blocked && got.target == (wanted.target ? static_cast<int>(*wanted.target) + 1 : 0) &&
         std::vector(got.scores, got.scores + got.score_count) == wanted.scores && spans == wanted.spans;
}

std::vector<std::string> any_texts(size_t count) {
  Random random(1);
  std::vector<std::string> texts(count);
  for (std::string& text : texts) text = test::any_text(random);
  return texts;
}

#define EXPECT_REFUSED(call, status, message) \
  EXPECT_EQ(call, status);                    \
  EXPECT_THAT(seemly_last_error(), HasSubstr(message))

TEST(CApi, GivesWhatTheCppApiGivesForAnyBytes) {
  const Classifier twin;
  const std::vector<std::string> texts = any_texts(700);
  const Results many = classify_many(open(), texts);  // They outlive their classifier.
  const Handle classifier = open();
  size_t flagged = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    const Result wanted = twin.classify(texts[i], {.spans = true});
    ASSERT_TRUE(same(many[i], wanted)) << texts[i];
    ASSERT_TRUE(same(classify(classifier, texts[i], SEEMLY_SPANS)[0], wanted)) << texts[i];
    ASSERT_EQ(censored(classifier, texts[i]), censor(texts[i], wanted.spans));
    flagged += many[i].flagged;
  }
  EXPECT_GT(flagged, 20);
  EXPECT_EQ(classify(classifier, kRude)[0].target, SEEMLY_TARGET_INDIVIDUAL);
  EXPECT_EQ(classify(classifier, kRude)[0].span_count, 0);
}

TEST(CApi, NamesItsScores) {
  const Handle classifier = open();
  const std::vector<std::string> names = Classifier().score_names();
  ASSERT_EQ(seemly_score_count(classifier.get()), names.size());
  for (size_t place = 0, found = 0; place < names.size(); ++place) {
    EXPECT_EQ(seemly_score_name(classifier.get(), place), names[place]);
    EXPECT_EQ(seemly_score_index(classifier.get(), names[place].c_str(), &found), SEEMLY_OK);
    EXPECT_EQ(found, place);
  }
  EXPECT_EQ(seemly_score_name(classifier.get(), names.size()), nullptr);
}

TEST(CApi, MasksAsAsked) {
  const Handle classifier = open();
  const seemly_mask usual = {};
  const seemly_mask hashes = {"#", nullptr, true};
  const seemly_mask word = {nullptr, "[removed]", false};
  EXPECT_EQ(censored(classifier, kRude, &usual), "you are an *****");
  EXPECT_EQ(censored(classifier, kRude, &hashes), "you are an i####");
  EXPECT_EQ(censored(classifier, kRude, &word), "you are an [removed]");
}

TEST(CApi, KeepsItsPolicyUnderAnotherThreshold) {
  const test::ScratchFolder folder;
  Handle usual = open(nullptr, folder.write("policy.toml", R"(block = ["zorblax"])").c_str());
  seemly_classifier* changed = nullptr;
  ASSERT_EQ(seemly_with_threshold(usual.get(), "offensive", 0, &changed), SEEMLY_OK);
  const Handle strict(changed, seemly_close);
  EXPECT_FALSE(classify(usual, "good morning")[0].flagged);
  usual.reset();
  EXPECT_TRUE(classify(strict, "good morning")[0].flagged);
  EXPECT_TRUE(classify(strict, "good zorblax")[0].blocked);
}

TEST(CApi, TakesNothingAndTextsWithoutSizes) {
  const Handle classifier = open();
  EXPECT_FALSE(classify(classifier, {})[0].flagged);
  EXPECT_EQ(censored(classifier, {}), "");
  EXPECT_NE(classify_many(classifier, {}), nullptr);
  const char* texts[] = {"hello", "you are an idiot"};
  seemly_result* results = nullptr;
  ASSERT_EQ(seemly_classify_many(classifier.get(), texts, nullptr, 2, 0, &results), SEEMLY_OK);
  EXPECT_TRUE(same(results[1], Classifier().classify(kRude)));
  seemly_free(results);
  seemly_free(nullptr);
  seemly_close(nullptr);
  EXPECT_EQ(seemly_score_count(nullptr), 0);
  EXPECT_EQ(seemly_score_name(nullptr, 0), nullptr);
}

TEST(CApi, RefusesBadArgumentsAndClearsItsOutputs) {
  const Handle handle = open();
  const seemly_classifier* good = handle.get();
  const char* texts[] = {"hello", nullptr};
  const size_t sizes[] = {5, 1};
  seemly_result stale = {};
  seemly_result* results = &stale;
  seemly_classifier* made = handle.get();
  char letter = 0;
  char* text = &letter;
  size_t size = 1;
  constexpr seemly_status kBad = SEEMLY_BAD_ARGUMENT;
  EXPECT_REFUSED(seemly_open(nullptr, nullptr, nullptr), kBad, "`classifier` must not be NULL");
  EXPECT_REFUSED(seemly_classify(nullptr, "a", 1, 0, &results), kBad, "`classifier`");
  EXPECT_EQ(results, nullptr);
  EXPECT_REFUSED(seemly_classify(good, nullptr, 1, 0, &results), kBad, "`text`");
  EXPECT_REFUSED(seemly_classify(good, "a", 1, 6, &results), kBad, "`flags` is 6");
  EXPECT_REFUSED(seemly_classify(good, "a", 1, 0, nullptr), kBad, "`result`");
  EXPECT_REFUSED(seemly_classify(good, "a", SIZE_MAX, 0, &results), SEEMLY_FAILED, "limit");
  EXPECT_REFUSED(seemly_classify_many(nullptr, texts, sizes, 1, 0, &results), kBad, "`classifier`");
  EXPECT_REFUSED(seemly_classify_many(good, nullptr, sizes, 1, 0, &results), kBad, "`texts`");
  EXPECT_REFUSED(seemly_classify_many(good, texts, sizes, 1, 0, nullptr), kBad, "`results`");
  EXPECT_REFUSED(seemly_classify_many(good, texts, sizes, 2, 0, &results), kBad, "`texts[1]`");
  EXPECT_REFUSED(seemly_classify_many(good, texts, sizes, SIZE_MAX, 0, &results), SEEMLY_NO_MEMORY, "memory");
  EXPECT_REFUSED(seemly_classify_many(good, texts, nullptr, 2, 0, &results), kBad, "`texts[1]`");
  EXPECT_REFUSED(seemly_censor(nullptr, "a", 1, nullptr, &text, &size), kBad, "`classifier`");
  EXPECT_EQ(text, nullptr);
  EXPECT_EQ(size, 0);
  EXPECT_REFUSED(seemly_censor(good, nullptr, 1, nullptr, &text, nullptr), kBad, "`text`");
  EXPECT_REFUSED(seemly_censor(good, "a", 1, nullptr, nullptr, nullptr), kBad, "`censored`");
  EXPECT_REFUSED(seemly_score_index(good, nullptr, &size), kBad, "`name`");
  EXPECT_REFUSED(seemly_score_index(good, "rude", &size), kBad, "no score 'rude'; it has offensive");
  EXPECT_REFUSED(seemly_with_threshold(good, "insult", NAN, &made), kBad, "from 0 to 1");
  EXPECT_EQ(made, nullptr);
  EXPECT_REFUSED(seemly_with_threshold(good, nullptr, 1, &made), kBad, "`score`");
  EXPECT_REFUSED(seemly_with_threshold(nullptr, "insult", 1, &made), kBad, "`classifier`");
}

TEST(CApi, NamesAFileThatItCannotUse) {
  const test::ScratchFolder folder;
  seemly_classifier* made = nullptr;
  EXPECT_REFUSED(seemly_open("absent.model", nullptr, &made), SEEMLY_FAILED, "absent.model");
  EXPECT_REFUSED(seemly_open(nullptr, "absent.toml", &made), SEEMLY_FAILED, "absent.toml");
  EXPECT_REFUSED(seemly_open(folder.write("notes", "no model here").c_str(), nullptr, &made), SEEMLY_FAILED, "notes");
  EXPECT_REFUSED(seemly_open(nullptr, folder.write("p", "\nblock = 3").c_str(), &made), SEEMLY_FAILED, "line 2");
}

TEST(CApi, ServesManyThreadsAndKeepsTheirErrorsApart) {
  const std::vector<std::string> texts = any_texts(300);
  std::vector<Result> wanted;
  Classifier().classify(std::vector<std::string_view>(texts.begin(), texts.end()), wanted, {.spans = true});
  const Handle cold = open(SEEMLY_DEFAULT_MODEL);  // No row of it is cached yet.
  std::vector<std::jthread> threads;
  for (const char* name : {"first", "second", "third", "fourth", "fifth", "sixth"}) {
    threads.emplace_back([&, name] {
      size_t index = 0;
      EXPECT_STREQ(seemly_last_error(), "");
      seemly_score_index(cold.get(), name, &index);
      const Results results = classify_many(cold, texts);
      for (size_t i = 0; i < texts.size(); ++i) EXPECT_TRUE(same(results[i], wanted[i]));
      EXPECT_THAT(seemly_last_error(), HasSubstr(name));
    });
  }
}

TEST(CppApi, ChangesPolicyWithoutKeepingTheOldOne) {
  const Classifier listed = Classifier::load(SEEMLY_DEFAULT_MODEL, {{{"offensive", 0.25F, ""}}, {"idiot"}, {}});
  const size_t offensive = listed.score_index("offensive");
  EXPECT_EQ(listed.threshold(offensive), 0.25F);
  EXPECT_NE(listed.classify(kRude).scores, Classifier().classify(kRude).scores);
  const Classifier plain = listed.with_policy({});
  EXPECT_EQ(plain.threshold(offensive), Classifier().threshold(offensive));
  EXPECT_EQ(plain.censor(kRude), "you are an *****");
}

TEST(CppApi, ThrowsErrorsThatCallersCanCatchByType) {
  EXPECT_THROW(Classifier().score_index("rude"), UsageError);
  EXPECT_THROW(Classifier::load("absent.model"), Error);
  EXPECT_THROW(Policy::load("absent.toml"), Error);
}

}  // namespace
}  // namespace seemly
