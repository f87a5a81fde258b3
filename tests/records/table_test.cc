#include "reading.h"

namespace seemly::records {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Table, IsReadHoweverItWasSaved) {
  for (const char* saved : {
           "id,text\n1,\"good, day\"\n2,you fool\n",
           "id;Text\r\n1;good, day\r\n2;you fool",
           "id\tTWEET \r1\tgood, day\r2\tyou fool\r",
           "id|message\n1|good, day\n\n  \n2|you fool\n\n",
           "sep=;\nid;text\n1;good, day\n2;you fool\n",
           "id, text\n1, \"good, day\" \n2, \"you fool\"\n",
           "Comments,\n,\nid,Comment Text\n1,\"good, day\"\n2,you fool\n",
           "Monthly report\n# Exported: 2 May, 2024\nid,text\n1,\"good, day\",\n2,you fool,\n",
           "1,\"good, day\"\n2,you fool\n",
           "good, day;0,5\nyou fool;0,7\n",
           "n,said\n1,\"good, day\"\n2,you fool\n",
           "text\ngood, day\nyou fool\n",
           "\"good, day\"\nyou fool\n",
       }) {
    EXPECT_EQ(texts_of("a.csv", saved), (Texts{"good, day", "you fool"})) << saved;
  }
}

TEST(Table, KeepsQuotedLineBreaksAndCountsTheirLines) {
  EXPECT_EQ(texts_of("a.csv", "text,n\r\"a\nb \"\"c\"\"\",1\rd,2"), (Texts{"a\nb \"c\"", "d"}));
  EXPECT_THAT(error_reading("a.csv", "Title\ntext,n\n\"a\nb\",1\nc,2,3\n"),
              HasSubstr("a.csv: line 5: the row has 3 cells where the header has 2"));
}

TEST(Table, StrayQuotesInTsvNeverJoinRows) {
  EXPECT_EQ(texts_of("a.tsv", "id\ttext\n1\t\"so\n\n2\n3\tsaid\"\n"), (Texts{"\"so", "", "said\""}));
  EXPECT_EQ(texts_of("a.tsv", "id\ttext\n1\t\"so he\n2\tsaid\"\n3\t\"no\" again\n4\t\"yes\"\n"),
            (Texts{"\"so he", "said\"", "\"no\" again", "\"yes\""}));
  EXPECT_EQ(texts_of("a.tsv", "id\ttext\n1\t\"so\nhe\"\n2\t\"a\t\"\"b\"\"\"\n"), (Texts{"so\nhe", "a\t\"b\""}));
}

TEST(Table, AnOpenQuoteInCsvIsMalformed) {
  EXPECT_THAT(error_reading("a.csv", "id,text\n1,\"oh\n2,b\n3,\"c\"\n"), HasSubstr("line 2: a quoted cell is never"));
  EXPECT_THAT(error_reading("a.csv", "id,text\n1,a\n2,\"cut sho"), HasSubstr("line 3: a quoted cell is never"));
}

TEST(Table, KeepsRowsWithoutText) {
  EXPECT_EQ(texts_of("a.csv", "id,text\n1,\n2\n,\n3,c\n"), (Texts{"", "", "", "c"}));
  EXPECT_EQ(texts_of("a.csv", "text\na\n\nb\n"), (Texts{"a", "", "b"}));
  EXPECT_EQ(texts_of("a.csv", "id,text"), Texts{});
  EXPECT_EQ(texts_of("a.csv", ""), Texts{});
}

TEST(Table, ListsTheColumnsWhenTheTextIsInDoubt) {
  const char* csv = "id,comment,Reply Text,message\n1,a,b,c\n";
  EXPECT_THAT(error_reading("a.csv", csv), AllOf(HasSubstr("'id', 'comment', 'Reply Text'"), HasSubstr("--column")));
  EXPECT_EQ(texts_of("a.csv", csv, {.column = "reply_text"}), Texts{"b"});
  EXPECT_EQ(texts_of("a.csv", csv, {.column = "4"}), Texts{"c"});
  EXPECT_THAT(error_reading("a.csv", csv, {.column = "5"}), HasSubstr("there is no column '5'"));
  EXPECT_THAT(error_reading("a.csv", "text,text\na,b\n", {.column = "text"}), HasSubstr("columns 1 and 2"));
}

TEST(Table, ARepeatedWordIsNotAColumnsName) {
  EXPECT_EQ(texts_of("a.csv", "message,good day\njoin,\nmessage,you fool\nmessage,so long\n"),
            (Texts{"good day", "", "you fool", "so long"}));
}

TEST(Table, AStrayCarriageReturnDoesNotLetAStrayQuoteJoinRows) {
  EXPECT_EQ(texts_of("a.tsv", "id\ttext\n1\t\"a b\n2\t\rc\"\n"), (Texts{"\"a b", "\rc\""}));
}

TEST(Table, LabelsAreNotTakenForMissingTexts) {
  EXPECT_THAT(error_reading("a.csv", "id,label\n1,OFF\n2,NOT\n"), HasSubstr("cannot tell which column"));
}

TEST(Table, HasALimitOfColumns) {
  EXPECT_EQ(texts_of("a.csv", "text" + repeated(",n", kMaxColumns - 1) + "\na\n"), Texts{"a"});
  EXPECT_THAT(error_reading("a.csv", "text" + repeated(",n", kMaxColumns) + "\na\n"), HasSubstr("limit of 65536"));
}

TEST(Table, TheUserCanOverruleTheHeader) {
  EXPECT_EQ(texts_of("a.csv", "text\na\n", {.header = "no"}), (Texts{"text", "a"}));
  EXPECT_EQ(texts_of("a.csv", "what was said\na\n", {.header = "yes"}), Texts{"a"});
}

}  // namespace
}  // namespace seemly::records
