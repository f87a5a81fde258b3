// From a file's bytes to its lines: compression, encodings, line ends and the limit of size.

#include "reading.h"
#include "records/files.h"
#include "records/output.h"

namespace seemly::records {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

std::string saved_as(std::string_view name, std::string_view text, std::string_view encoding = {}) {
  const test::ScratchFolder folder;
  Output output(folder.path() / name);
  output.write(text, encoding);
  output.commit();
  return folder.read(name);
}

TEST(Lines, EndInAnyWayButNotAtAStrayCr) {
  for (const char* saved : {"a\n\nb\n", "a\r\n\r\nb", "a\r\rb\r", "a\r\n\nb\n"}) {
    EXPECT_EQ(texts_of("a.txt", saved), (Texts{"a", "", "b"}));
  }
  EXPECT_EQ(texts_of("a.txt", "a\rb\nc\n"), (Texts{"a\rb", "c"}));
}

TEST(Compression, IsKnownByItsBytesAndMayBeJoined) {
  for (const char* name : {"a.gz", "a.zst"}) {
    const std::string packed = saved_as(name, repeated("one line\n", 50000));
    EXPECT_LT(packed.size(), 20000);
    EXPECT_EQ(texts_of("a.txt", packed + packed), Texts(100000, "one line")) << name;
  }
}

TEST(Compression, CutShortAnywhereOrDamagedIsAnError) {
  for (const char* name : {"a.gz", "a.zst"}) {
    std::string packed = saved_as(name, "one line\nand another\n");
    for (size_t size = 4; size < packed.size(); ++size) {
      EXPECT_THAT(error_reading(name, packed.substr(0, size)), HasSubstr("truncated")) << name << size;
    }
    packed[packed.size() / 2] ^= 1;
    EXPECT_THAT(error_reading(name, packed), HasSubstr("damaged")) << name;
  }
}

TEST(Containers, AreRecognisedWithTheWayToGoOn) {
  EXPECT_THAT(error_reading("a.xlsx", "PK\3\4\x14\0\6\0"sv), HasSubstr("as CSV"));
  EXPECT_THAT(error_reading("a.csv", "PAR1\x15\4\x15\x10"), HasSubstr("Python package"));
}

TEST(Encoding, IsFoundFromAMarkOrFromTheBytes) {
  const std::string text = "the café’s “crème brûlée” was très good";
  for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"}) {
    EXPECT_EQ(texts_of("a.txt", saved_as("a", "\uFEFF" + text, encoding)), Texts{text}) << encoding;
  }
  for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"}) {
    EXPECT_EQ(texts_of("a.txt", saved_as("a", text, encoding)), Texts{text}) << encoding;
  }
}

TEST(Encoding, OneAccentInEnglishIsWindows1252) {
  for (const std::string text : {"it’s fine", "naïve fool", "Zoë says hi", "señor, you fool", "it is £5"}) {
    EXPECT_EQ(texts_of("a.csv", saved_as("a", "text\n" + text + "\n", "windows-1252")), Texts{text});
  }
}

TEST(Encoding, IsFoundHoweverLateTheFirstAccentComes) {
  const Texts texts = texts_of("a.txt", repeated("plain words\n", 100000) + "that\x92s a caf\xE9 for you\n");
  EXPECT_EQ(texts.size(), 100001);
  EXPECT_EQ(texts.back(), "that’s a café for you");
}

TEST(Encoding, DamagedUtf8AndBytesOfNoKnownEncodingPassUntouched) {
  EXPECT_EQ(texts_of("a.txt", "\x81\xFF\n"), Texts{"\x81\xFF"});
  EXPECT_EQ(texts_of("a.txt", "é 😀\n\xFF\n"), (Texts{"é 😀", "\xFF"}));
}

TEST(Encoding, CanBeOverruled) {
  EXPECT_EQ(texts_of("a.txt", "\xE4\xE0", {.encoding = "cp1251"}), Texts{"да"});
  EXPECT_EQ(texts_of("a.txt", "\xFF\xFEh\0i\0"sv, {.encoding = "utf-16"}), Texts{"hi"});
  EXPECT_THROW(texts_of("a.txt", "a", {.encoding = "klingon"}), UsageError);
  EXPECT_THAT(error_reading("a.txt", "\xFF\xFEh\0i"sv), HasSubstr("cut short"));
}

TEST(RecordSize, MayBe64MiBAndNoMoreEvenWhenCompressed) {
  std::string lines = "first\n" + std::string(kMaxRecordSize, 'a');
  EXPECT_EQ(texts_of("a.txt", saved_as("a.zst", lines + "\r\nlast\n")).at(1).size(), kMaxRecordSize);
  EXPECT_THAT(error_reading("a.txt", saved_as("a.zst", lines + "a\n")),
              HasSubstr("line 2: the record is larger than the limit of 64 MiB"));
  EXPECT_THAT(error_reading("a.txt", repeated(saved_as("a.zst", lines.substr(6)), 1000)), HasSubstr("limit of 64 MiB"));
}

TEST(Folders, GiveTheirFilesOfRecordsInOrder) {
  const test::ScratchFolder folder;
  for (const char* name : {"sub", "out", ".git"}) std::filesystem::create_directory(folder.path() / name);
  for (const char* name : {"b.CSV", "sub/a.jsonl.zst", "out/b.csv", ".git/a.txt", "README.md"}) folder.write(name, "");
  const Inputs inputs = list_inputs({folder.path()}, {folder.path() / "out"});
  ASSERT_EQ(inputs.files.size(), 2);
  EXPECT_EQ(inputs.files[0].relative, "b.CSV");
  EXPECT_EQ(inputs.files[1].relative, "sub/a.jsonl.zst");
  EXPECT_THAT(inputs.passed_over, testing::ElementsAre(folder.path() / "README.md"));
  EXPECT_THAT(test::error_of([&] { list_inputs({folder.path() / "none"}); }), HasSubstr("No such file"));
}

}  // namespace
}  // namespace seemly::records
