#include "model/model_file.h"

#include <gmock/gmock.h>

#include "model/header.h"
#include "support/error_of.h"
#include "support/scratch_folder.h"

namespace seemly::model {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ModelFile sample() {
  Info info{"cnn", {}, {{"dimensions", "2"}}, {{"data", R"(a "checksum":"name".csv)"}}};
  info.outputs.add_binary(kOffensive);
  info.outputs.add_classes("mood", {"calm", "cross"});
  info.outputs.scores[0].threshold = 0.37F;
  return {info,
          {{"a", Tensor::of(std::string("odd"))},
           {"b", Tensor::of(std::vector<float>{1, 2, 3, 4}, 2)},
           {"c", Tensor::of(std::vector<int16_t>{-7})},
           {"empty", Tensor::of(std::vector<float>{})}}};
}

std::string error_opening(std::string_view bytes) {
  const test::ScratchFolder folder;
  return test::error_of([&] { ModelFile::open(folder.write("m.safetensors", bytes)); });
}

std::string replaced(std::string_view from, std::string_view to) {
  std::string bytes(sample().bytes());
  return bytes.replace(bytes.find(from), from.size(), to);
}

TEST(ModelFile, ComesBackWhole) {
  const test::ScratchFolder folder;
  sample().save(folder.path() / "m");
  const ModelFile file = ModelFile::open(folder.path() / "m");
  EXPECT_EQ(file.info().outputs, sample().info().outputs);
  EXPECT_EQ(file.info().training, sample().info().training);
  EXPECT_EQ(file.info().whole_setting("dimensions"), 2);
  EXPECT_EQ(file.text("a"), "odd");
  EXPECT_THAT(file.tensors().at("b").shape, ElementsAre(2, 2));
  EXPECT_EQ(file.values<float>("b", 4)[3], 4);
  EXPECT_EQ(file.values<int16_t>("c")[0], -7);
}

TEST(ModelFile, ChecksTensorsWhenAskedForThem) {
  EXPECT_THAT(test::error_of([] { sample().values<float>("b", 5); }), HasSubstr("'b'"));
  EXPECT_THAT(test::error_of([] { sample().values<int8_t>("b"); }), HasSubstr("'b'"));
  EXPECT_THAT(test::error_of([] { sample().text("missing"); }), HasSubstr("'missing'"));
}

TEST(ModelFile, CallsEveryPrefixTruncated) {
  const std::string bytes(sample().bytes());
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(error_opening(bytes.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

TEST(ModelFile, RefusesEveryChangedByte) {
  const std::string bytes(sample().bytes());
  for (size_t position = 0; position < bytes.size(); ++position) {
    std::string changed = bytes;
    changed[position] ^= static_cast<char>(1 << (position % 8));
    EXPECT_NE(error_opening(changed), "") << position;
  }
}

TEST(ModelFile, TellsForeignFromNewer) {
  EXPECT_THAT(error_opening("id,text\n1,hello there\n"), HasSubstr("not a Seemly model"));
  EXPECT_THAT(error_opening("\xF8\xFF\xFF\xFF\xFF\xFF\xFF\x7F{}"), HasSubstr("not a Seemly model"));
  EXPECT_THAT(error_opening(replaced("seemly", "pickle")), HasSubstr("safetensors file but not a Seemly model"));
  EXPECT_THAT(error_opening(replaced(R"(_version":"1)", R"(_version":"2)")), HasSubstr("newer Seemly"));
}

TEST(ModelFile, RefusesNumbersThatDoNotFit) {
  const auto error_with = [](std::string_view from, std::string_view to) {
    std::string header = write_header({sample().info(), {{"a", "U8", {7}, 0, 7}}, ""});
    return test::error_of([&] { read_header(header.replace(header.find(from), from.size(), to)); });
  };
  EXPECT_EQ(error_with("[7]", "[1,7]"), "");
  for (const char* shape : {"[1.4e42]", "[-7]", "[7.5]"}) EXPECT_THAT(error_with("[7]", shape), HasSubstr("whole"));
  EXPECT_THAT(error_with("[0,7]", "[0,1e30]"), HasSubstr("whole"));
  EXPECT_THAT(error_with(":0.5}", ":1e99}"), HasSubstr("threshold"));
}

TEST(Outputs, WeighsClassesByTheirThresholds) {
  Outputs outputs = sample().info().outputs;
  const float scores[] = {0.37F, 0.6F, 0.4F};
  EXPECT_EQ(outputs.decide(outputs.heads[0], scores), 1);
  EXPECT_EQ(outputs.decide(outputs.heads[1], scores), 0);
  outputs.scores[2].threshold = 0.25F;
  EXPECT_EQ(outputs.decide(outputs.heads[1], scores), 1);
}

}  // namespace
}  // namespace seemly::model
