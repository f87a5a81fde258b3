#include "dataset/load.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/error_of.h"
#include "support/scratch_folder.h"

namespace seemly::dataset {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Load : public testing::Test {
 protected:
  Dataset from(std::string_view name, std::string_view bytes, const LoadOptions& options = {}) const {
    return load({folder.write(name, bytes)}, options);
  }

  // The scores' names, then each row's labels.
  std::string labels(std::string_view csv, const LoadOptions& options = {}) const {
    return describe(from("a.csv", csv, options));
  }

  std::string error(std::string_view csv, const LoadOptions& options = {}) const {
    return test::error_of([&] { from("a.csv", csv, options); });
  }

  static std::string describe(const Dataset& data) {
    std::string all;
    for (const model::Score& score : data.outputs.scores) all += score.name + " ";
    for (const Example& example : data.examples) {
      all += "|";
      for (const float label : example.labels) all += std::isnan(label) ? " -" : fmt::format(" {}", label);
    }
    return all;
  }

  test::ScratchFolder folder;
};

TEST_F(Load, KnowsOlidsThreeLevels) {
  const Dataset data = from("olid.tsv",
                            "id\ttweet\tsubtask_a\tsubtask_b\tsubtask_c\n"
                            "7\tgood day\tNOT\tNULL\tNULL\n8\toh damn\tOFF\tUNT\tNULL\n9\tfools all\tOFF\tTIN\tGRP\n");
  EXPECT_EQ(describe(data), "offensive targeted individual group other | 0 - - - -| 1 0 - - -| 1 1 0 1 0");
  EXPECT_EQ(data.outputs.heads[2], (model::Head{"target", 2, 3}));
  EXPECT_EQ(data.examples[1].id, "8");
  EXPECT_EQ(data.source, "olid.tsv");
}

TEST_F(Load, ALoneYesNoColumnMeansOffensiveInAnySpelling) {
  EXPECT_EQ(labels("text;removed\na;Yes\nb; no \nc;TRUE\nd;0\ne;1.0\nf;0,25\ng;OFF.\nh;Not offensive\n"),
            "offensive | 1| 0| 1| 0| 1| 0.25| 1| 0");
}

TEST_F(Load, SeveralYesNoColumnsKeepTheirNames) {
  const char* csv = "text,Severe Toxic,threat\na,1,0\nb,0,\n";
  EXPECT_EQ(labels(csv, {.labels = {"severe_toxic", "threat"}}), "severe_toxic threat | 1 0| 0 -");
  EXPECT_EQ(labels(csv, {.labels = {"2=insult"}}), "insult | 1| 0");
  EXPECT_THAT(error(csv), AllOf(HasSubstr("'Severe Toxic', 'threat'"), HasSubstr("--label")));
  EXPECT_THAT(error(csv, {.labels = {"2=x", "3=x"}}), HasSubstr("both give the score 'x'"));
}

TEST_F(Load, ReadsNumbersAndNullsOfJson) {
  const Dataset data = from("a.jsonl",
                            R"({"text":"a","s":{"insult":0.5},"individual":0.25,"group":0.25,"other":0})"
                            "\n"
                            R"({"text":"b","s":{"insult":null},"threat":true})",
                            {.labels = {"s.insult", "individual", "group", "other", "threat"}});
  EXPECT_EQ(describe(data), "insult individual group other threat | 0.5 0.5 0.5 0 -| - - - - 1");
  EXPECT_EQ(data.outputs.heads[1].name, "target");
}

TEST_F(Load, RefusesAKeyThatNoRecordHas) {
  EXPECT_THAT(test::error_of([&] { from("a.jsonl", R"({"text":"a","label":1})", {.labels = {"lable"}}); }),
              AllOf(HasSubstr("'lable'"), HasSubstr("'text', 'label'")));
}

TEST_F(Load, OtherValuesAreClassesUnlessSomeArePositive) {
  const char* csv = "text,label\na,spam\nb,Abuse\nc,fine\nd,abuse\n";
  EXPECT_EQ(labels(csv), "abuse fine spam | 0 0 1| 1 0 0| 0 1 0| 1 0 0");
  EXPECT_EQ(labels(csv, {.positive = {"ABUSE", "spam"}}), "offensive | 1| 1| 0| 1");
  EXPECT_THAT(error(csv, {.positive = {"abusive"}}), HasSubstr("'spam', 'Abuse', 'fine'"));
  EXPECT_EQ(labels("text,class\na,0\nb,1\nc,2\nd,2\n", {.positive = {"0", "1"}}), "offensive | 1| 1| 0| 0");
  EXPECT_EQ(labels("text,class\na,1\nb,2\n"), "class_1 class_2 | 1 0| 0 1");
}

TEST_F(Load, AValueIsTheSameHoweverItsCharactersWereTyped) {
  EXPECT_EQ(labels("text,label\na,ＯＦＦ\nb,０．５\n"), "offensive | 1| 0.5");
  EXPECT_EQ(labels("text,label\na,Modéré\nb,mode\u0301re\u0301\nc,libre\n"), "libre modéré | 0 1| 0 1| 1 0");
}

TEST_F(Load, AStrayValueIsAnErrorAndNotAClass) {
  EXPECT_THAT(error("text,label\na,OFF\nb,NOT\nc,OFFF\n"), AllOf(HasSubstr("a.csv: line 4"), HasSubstr("'OFFF'")));
  EXPECT_THAT(error("text,label\na,0.2\nb,#DIV/0!\n"), HasSubstr("line 3"));
  EXPECT_THAT(error("text,label\na,0.2\nb,-0.4\n"), HasSubstr("from 0 to 1"));
}

TEST_F(Load, CountsRowsWithoutTextOrLabel) {
  const Dataset data = from("a.csv", "text,label\na,1\n,1\nb,\nc,n/a\nd,0\n");
  EXPECT_THAT(data.texts(), ElementsAre("a", "d"));
  EXPECT_EQ(data.skipped, 3);
}

TEST_F(Load, JoinsGoldLabelsOnId) {
  const char* csv = "id,text\n1,a\n2,b\n3,c\n";
  EXPECT_EQ(labels(csv, {.gold = folder.write("g.csv", "3,OFF\n1,NOT\n")}), "offensive | 0| 1");
  EXPECT_EQ(labels(csv, {.gold = folder.write("g.csv", "label,id\nTIN,3\nUNT,1\n")}), "targeted | 0| 1");
  EXPECT_THAT(error(csv, {.gold = folder.write("g.csv", "3,OFF\n4,NOT\n")}), HasSubstr("g.csv: line 2: no text has"));
  EXPECT_THAT(error(csv, {.gold = folder.write("g.csv", "3,OFF\n3,NOT\n")}), HasSubstr("another label on line 1"));
}

TEST_F(Load, TurnsSpansOfCodePointsIntoBytes) {
  const auto spans = [&](std::string_view list) {
    return from("a.csv", fmt::format("text,spans\né fool é,\"{}\"\n", list), {.span_column = "spans"})
        .examples[0]
        .spans;
  };
  EXPECT_EQ(spans("[2, 3, 4, 5, 7]"), (std::vector<Span>{{3, 7, 1}, {8, 10, 1}}));
  EXPECT_EQ(spans("[[7, 8], [2, 6, 0.5]]"), (std::vector<Span>{{3, 7, 0.5F}, {8, 10, 1}}));
  EXPECT_EQ(spans("[]"), std::vector<Span>{});
  EXPECT_THAT(test::error_of([&] { spans("[8]"); }), HasSubstr("line 2: the span offset 8 lies outside"));
  EXPECT_THAT(test::error_of([&] { spans("[[1]]"); }), HasSubstr("expected [[begin, end]"));
}

TEST_F(Load, ReadsWeights) {
  const Dataset data = from("a.csv", "text,label,w\na,1,2.5\nb,0,\n", {.weight_column = "w"});
  EXPECT_EQ(data.examples[0].weight, 2.5F);
  EXPECT_EQ(data.examples[1].weight, 1);
  EXPECT_THAT(error("text,label,w\na,1,-1\n", {.weight_column = "w"}), HasSubstr("line 2: the weight is '-1'"));
}

TEST_F(Load, JoinsFilesOfDifferentFormats) {
  const Dataset data =
      load({folder.write("a.csv", "label,text\n1,a\n"), folder.write("b.txt", "you fool\tno\ngood day\tno\n")}, {});
  EXPECT_EQ(describe(data), "offensive | 1| 0| 0");
  EXPECT_EQ(data.source, "a.csv, b.txt");
}

}  // namespace
}  // namespace seemly::dataset
