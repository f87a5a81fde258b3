#include "reading.h"

namespace seemly::records {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Json, IsReadHoweverItWasLaidOut) {
  for (const char* saved : {
           "{\"text\":\"a]\"}\r\n\n {\"id\":2,\"Text\":\"b\\\\\"} ",
           R"([{"text":"a]"},{"text":"b\\"}])",
           "[\n  {\n    \"text\": \"a]\"\n  },\n  {\"text\": \"b\\\\\"},\n]\n",
           "{\n \"text\": \"a]\"\n}\n{\n \"text\": \"b\\\\\"\n}\n",
       }) {
    EXPECT_EQ(texts_of("a.json", saved), (Texts{"a]", "b\\"})) << saved;
    EXPECT_EQ(texts_of("a.jsonl", saved), (Texts{"a]", "b\\"})) << saved;
  }
}

TEST(Json, TakesWhatRealExportsHold) {
  EXPECT_EQ(texts_of("a.jsonl", R"({"id":123456789012345678901234567890,"p":NaN,"text":"\u00e9 \ud83d\ude00 \ud83d"})"),
            Texts{"é 😀 \uFFFD"});
  EXPECT_EQ(texts_of("a.jsonl", "{\"text\":\"a\"}\n{\"text\":null}\n{}\n{\"text\":1.50}\n"),
            (Texts{"a", "", "", "1.50"}));
}

TEST(Json, FindsNestedText) {
  const char* record = R"({"post":{"body":"a","n":1},"turns":[{"said":"b"},{"said":"c"}],"x.y":"d"})";
  EXPECT_EQ(texts_of("a.jsonl", record), Texts{"a"});
  for (const char* path : {"turns.1.said", "turns[1].said", "/turns/1/said"}) {
    EXPECT_EQ(texts_of("a.jsonl", record, {.column = path}), Texts{"c"}) << path;
  }
  EXPECT_EQ(texts_of("a.jsonl", record, {.column = "x.y"}), Texts{"d"});
  EXPECT_THAT(error_reading("a.jsonl", R"({"a":{"text":"x"},"b":{"text":"y"}})"),
              AllOf(HasSubstr("'a.text'"), HasSubstr("'b.text'")));
}

TEST(Json, AnExportsRecordsAreThoseOfItsArrayOfTexts) {
  const std::string head = R"({"name":"a ] \"[","users":[{"id":1}],"room":{"tags":["x"]},"messages":[)";
  EXPECT_EQ(texts_of("a.json", head + R"({"id":0},{"text":"a"},{"text":"b"}],"count":3})"), (Texts{"", "a", "b"}));
  EXPECT_EQ(texts_of("a.json", head + R"({"said":"a"},{"said":"b"}]})", {.column = "said"}), (Texts{"a", "b"}));
  const std::string many = head + repeated("{\"text\":\"hello\"},\n", 30000) + R"({"text":"last"}])";
  EXPECT_EQ(texts_of("a.json", many + "}").size(), 30001);
  EXPECT_THAT(error_reading("a.json", many), HasSubstr("cut short"));
  EXPECT_EQ(texts_of("a.json", many + "}\n" + many + "}").size(), 2);
  EXPECT_THAT(error_reading("a.json", many + R"(,"replies":[{"text":"unread"}]})"), HasSubstr("texts in 'replies'"));
}

TEST(Json, AnObjectWithATextOfItsOwnIsOneRecord) {
  const std::string post = R"({"comments":[{"text":"a"},{"text":"b"}],"body":"own"})";
  EXPECT_EQ(texts_of("a.json", post), Texts{"own"});
  EXPECT_EQ(texts_of("a.json", post, {.column = "comments.1.text"}), Texts{"b"});
}

TEST(Json, AConversationIsTheTextOfAllItsTurns) {
  const std::string turns = R"({"messages":[{"role":"user","content":"a"},{"content":[{"type":"text","text":"b"}]}]})";
  EXPECT_EQ(texts_of("a.jsonl", turns), Texts{"a\nb"});
  EXPECT_EQ(texts_of("a.json", turns + "\n" + R"({"messages":[]})"), (Texts{"a\nb", ""}));
  EXPECT_EQ(texts_of("a.jsonl", R"({"conversations":[{"from":"x","value":"a"},{"value":"\u00e9"}]})"), Texts{"a\né"});
  EXPECT_EQ(texts_of("a.jsonl", R"({"dialog":["a","b"],"acts":[1,2]})"), Texts{"a\nb"});
  EXPECT_THAT(error_reading("a.jsonl", R"({"chosen":[{"content":"a"}],"rejected":[{"content":"b"}]})"),
              HasSubstr("cannot tell which column"));
}

TEST(Json, AMalformedRecordIsNamedByItsLine) {
  for (const char* broken : {R"({"text":"a")", R"({"text":"a",})", R"({"text":"a"} {"text":"b"})", R"({"n":01})",
                             R"({"n":tru})", R"({"text":"\x"})", R"({"a":[1,}})", R"({"a":{"b":1})", R"({"a" 1})",
                             R"({"a":"b" "c"})", R"({"a":[1 2]})", "\"text\"", "{\"text\":\"a\tb\"}"}) {
    EXPECT_THAT(error_reading("a.jsonl", std::string("{\"text\":\"a\"}\n\n") + broken), HasSubstr("a.jsonl: line 3: "))
        << broken;
  }
  EXPECT_THAT(error_reading("a.json", "[\n{\"text\":\"a\"},\n{\"text\":\"b\"}"), HasSubstr("never closed"));
  EXPECT_THAT(error_reading("a.json", "[\n{\"text\":\"a\"}\n{\"text\":\"b\"}]"), HasSubstr("line 3: expected ,"));
}

TEST(Json, MayNest256DeepAndNoMore) {
  const auto nested = [](size_t depth) {
    return R"({"text":"a","x":)" + repeated("[", depth - 1) + repeated("]", depth - 1) + "}";
  };
  EXPECT_EQ(texts_of("a.jsonl", nested(256)), Texts{"a"});
  EXPECT_THAT(error_reading("a.jsonl", nested(257)), HasSubstr("limit of 256"));
  EXPECT_THAT(error_reading("a.jsonl", nested(100000)), HasSubstr("limit of 256"));
}

}  // namespace
}  // namespace seemly::records
