#include "vectors/word_vectors.h"

#include <fasttext/fasttext.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/random.h"
#include "records/compression.h"
#include "support/error_of.h"
#include "support/scratch_folder.h"

namespace seemly::vectors {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;
using Table = std::vector<std::pair<std::string, std::vector<float>>>;

bool every_word(std::string_view /*word*/) { return true; }

Table read(std::string_view bytes, const Wanted& wanted = every_word,
           std::span<const std::string_view> vocabulary = {}) {
  const test::ScratchFolder folder;
  Table table;
  const auto take = [&](std::string_view word, std::span<const float> vector) {
    table.emplace_back(word, std::vector(vector.begin(), vector.end()));
  };
  const size_t dimensions = read_word_vectors(folder.write("vectors", bytes), wanted, take, vocabulary);
  for (const auto& entry : table) EXPECT_EQ(entry.second.size(), dimensions);
  return table;
}

std::string refusal(std::string_view bytes) {
  return test::error_of([&] { read(bytes); });
}

Table random_table(Random& random) {
  const std::string_view pieces[] = {"a", "Z", "é", "語", "#", "-", "'", "_7"};
  Table table(1 + random.below(30), {"", std::vector<float>(2 + random.below(40))});
  for (auto& [word, vector] : table) {
    for (size_t left = 1 + random.below(6); left > 0; --left) word += pieces[random.below(std::size(pieces))];
    for (float& value : vector) value = random.uniform(-1, 1) * (random.chance(0.1F) ? 1e-7F : 1);
  }
  return table;
}

// The table in each format and dialect.
std::vector<std::string> files_of(const Table& table) {
  const std::string shape = fmt::format("{} {}\n", table.size(), table[0].second.size());
  std::vector<std::string> files = {"", "\xEF\xBB\xBF", shape, shape, shape};
  for (const auto& [word, vector] : table) {
    std::string numbers;
    for (const float value : vector) numbers += fmt::format(" {}", value);
    const std::string_view raw(reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float));
    files[0] += fmt::format("{}{}\n", word, numbers);
    files[1] += fmt::format("{}\t{}\r\n", word, numbers);
    files[2] += fmt::format("{}{} \n", word, numbers);
    files[3] += fmt::format("{} {}\n", word, raw);
    files[4] += fmt::format("{} {}", word, raw);
  }
  return files;
}

struct FastTextModel {
  FastTextModel() {
    const test::ScratchFolder folder;
    fasttext::Args args;
    args.input = folder.write("text", "__label__a the naïve cat sat\n__label__b on the 語 mat\n");
    args.model = fasttext::model_name::sup;
    args.loss = fasttext::loss_name::softmax;
    args.dim = 10;
    args.bucket = 50;
    args.minn = args.minCount = args.thread = 1;
    args.verbose = 0;
    library.train(args);
    library.saveModel(folder.path() / "model");
    bytes = folder.read("model");
  }

  fasttext::FastText library;
  std::string bytes;
};

const FastTextModel& fasttext_model() {
  static const FastTextModel model;
  return model;
}

TEST(WordVectors, EveryFormatGivesBackTheWantedWords) {
  const auto wanted = [](std::string_view word) { return word.size() % 3 != 0; };
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    Table table = random_table(random);
    const std::vector<std::string> files = files_of(table);
    std::erase_if(table, [&](const auto& entry) { return !wanted(entry.first); });
    for (const std::string& file : files) EXPECT_EQ(read(file, wanted), table);
  }
}

TEST(WordVectors, CompressionChangesNothing) {
  Random random(3);
  std::vector<std::string> files = files_of(random_table(random));
  files.push_back(fasttext_model().bytes);
  for (const std::string& file : files) {
    for (const auto compression : {records::Compression::kGzip, records::Compression::kZstd}) {
      std::string packed;
      records::make_compressor(compression)->compress(file, /*last=*/true, packed);
      EXPECT_EQ(read(packed), read(file));
      EXPECT_NE(refusal(packed.substr(0, packed.size() / 4)), "");
    }
  }
}

TEST(WordVectors, DamageGivesAnErrorOrFiniteVectors) {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    std::vector<std::string> files = files_of(random_table(random));
    files.push_back(fasttext_model().bytes);
    for (std::string& file : files) {
      file[random.below(std::min<size_t>(file.size(), 200))] = static_cast<char>(random.next());
      if (random.chance(0.5F)) file.resize(random.below(file.size()));
      test::error_of([&] {
        for (const auto& entry : read(file)) {
          for (const float value : entry.second) EXPECT_TRUE(std::isfinite(value));
        }
      });
    }
  }
}

TEST(WordVectors, TakesFilesAsPeopleHaveThem) {
  EXPECT_EQ(read("a 1 2\n. . . 3 4\n\n  5 6"), (Table{{"a", {1, 2}}, {". . .", {3, 4}}}));
  EXPECT_EQ(read("2000000 2\na 1e-60 2\n"), (Table{{"a", {0, 2}}}));
}

TEST(WordVectors, SaysWhatIsWrong) {
  EXPECT_THAT(refusal(""), HasSubstr("is empty"));
  EXPECT_THAT(refusal("2 3\na 1 2 3\nb 1 2"), HasSubstr("2 numbers rather than 3 on line 3"));
  EXPECT_THAT(refusal("a 0.1 0.2\nb 0.1 0.2 0.3\n"), HasSubstr("3 numbers rather than 2 on line 2"));
  EXPECT_THAT(refusal("1 2\na nan 1\n"), HasSubstr("other than a finite number on line 2"));
  EXPECT_THAT(refusal("these are words\n"), HasSubstr("expected word2vec, GloVe or fastText"));
  EXPECT_THAT(refusal("1 99999999999\n"), HasSubstr("claims 99999999999 dimensions"));
  EXPECT_THAT(refusal(fasttext_model().bytes.substr(0, 120)), HasSubstr("cut short"));
}

TEST(WordVectors, AgreesWithLibfasttextOnKnownAndNewWords) {
  const std::string_view vocabulary[] = {"cat", "naïveté", "x", "x"};
  const auto wanted = [](std::string_view word) { return word != "sat"; };
  std::vector<std::string> words;
  for (const auto& [word, vector] : read(fasttext_model().bytes, wanted, vocabulary)) {
    fasttext::Vector expected(10);
    fasttext_model().library.getWordVector(expected, word);
    EXPECT_THAT(vector, Pointwise(FloatNear(1e-6F), std::vector(expected.data(), expected.data() + 10))) << word;
    words.push_back(word);
  }
  EXPECT_THAT(words, testing::UnorderedElementsAre("the", "</s>", "naïve", "cat", "on", "語", "mat", "naïveté", "x"));
}

}  // namespace
}  // namespace seemly::vectors
