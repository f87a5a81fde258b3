#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/random.h"
#include "records/fields.h"
#include "records/json_string.h"
#include "records/splitter.h"
#include "records/table.h"
#include "records/table_layout.h"

namespace seemly::records {
namespace {

using Pieces = std::vector<std::string_view>;

const Pieces kTablePieces = {"a",    "b c", ",",    ",",  "\t", "\t", "\"", "\"",
                             "\"\"", "\n",  "\r\n", "\r", " ",  "é",  "1",  "text"};
const Pieces kJsonPieces = {"{", "}", "[", "]", ",", ":",    "\"",   "\\", "\"text\"",
                            "1", "-", ".", "e", "0", "null", "true", " ",  "\n"};

std::string random_text(Random& random, const Pieces& pieces, size_t most) {
  std::string text;
  for (size_t left = random.below(most + 1); left > 0; --left) text += pieces[random.below(pieces.size())];
  return text;
}

// RapidCheck draws the seeds, and each gives many cases, which is far quicker than its own generators.
template <typename Property>
void for_many_cases(const Property& property) {
  EXPECT_TRUE(rc::check([&] {
    Random random(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()));
    for (int left = 100; left > 0; --left) property(random);
  }));
}

// Each record's line and bytes, when the bytes come `step` at a time.
std::vector<std::string> split_in_steps(std::string_view bytes, const Layout& layout, size_t step) {
  std::vector<std::string> records;
  Splitter splitter(layout, 1);
  for (size_t used = 0, come = 0; come < bytes.size();) {
    come = std::min(come + step, bytes.size());
    Block block;
    used += splitter.split(bytes.substr(used, come - used), come == bytes.size(), block);
    for (const Record& record : block.records) {
      records.push_back(std::to_string(record.line) + ":" + std::string(record.raw) + std::string(record.line_end));
    }
  }
  return records;
}

TEST(Property, CellsReadBackAsTheyWereWritten) {
  for_many_cases([](Random& random) {
    const Dialect dialect{",;\t"[random.below(3)], Quoting::kCsv, random.chance(0.5F), 3};
    std::vector<std::string> texts;
    std::string row;
    for (int index = 0; index < 3; ++index) {
      append_cell(texts.emplace_back(random_text(random, kTablePieces, 6)), dialect, row, random.chance(0.2F));
      row += index < 2 ? dialect.separator : '\n';
    }
    std::vector<Cell> cells;
    RC_ASSERT(split_row(row, false, dialect, cells).value().size() == row.size());
    RC_ASSERT(cells.size() == texts.size());
    std::string scratch;
    for (size_t index = 0; index < 3; ++index) RC_ASSERT(std::string(cell_text(cells[index], scratch)) == texts[index]);
  });
}

TEST(Property, RowsDoNotDependOnHowTheBytesArriveAndLoseOnlyBlankLines) {
  for_many_cases([](Random& random) {
    Layout layout;
    layout.format = Format::kCsv;
    layout.dialect = {",\t"[random.below(2)], static_cast<Quoting>(random.below(3)), random.chance(0.3F),
                      random.below(4)};
    const std::string bytes = random_text(random, kTablePieces, 30);
    const std::vector<std::string> rows = split_in_steps(bytes, layout, bytes.size());
    RC_ASSERT(split_in_steps(bytes, layout, 1 + random.below(3)) == rows);

    std::string joined;
    for (const std::string& row : rows) joined += row.substr(row.find(':') + 1);
    const auto ink = [](std::string text) {
      std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; });
      return text;
    };
    RC_ASSERT(ink(joined) == ink(bytes));
  });
}

TEST(Property, AnyBytesHaveATableLayout) {
  for_many_cases([](Random& random) {
    const std::string bytes = random_text(random, kTablePieces, 20);
    Layout layout;
    layout.format = random.chance(0.5F) ? Format::kCsv : Format::kTsv;
    const size_t start = find_table_layout(bytes, true, {}, layout);
    RC_ASSERT(start <= bytes.size());
    RC_ASSERT(bytes.starts_with(layout.titles + layout.header));
    RC_ASSERT(layout.columns.size() == layout.dialect.width);
  });
}

nlohmann::json random_json(Random& random, int depth) {
  const size_t kind = random.below(depth > 0 ? 5 : 3);
  if (kind < 3)
    return kind == 0   ? nlohmann::json(random_text(random, kJsonPieces, 4))
           : kind == 1 ? nlohmann::json(-1.5)
                       : nlohmann::json();
  nlohmann::json container = kind == 3 ? nlohmann::json::array() : nlohmann::json::object();
  for (size_t left = random.below(3); left > 0; --left) {
    (kind == 3 ? container.emplace_back() : container[random_text(random, kJsonPieces, 2)]) =
        random_json(random, depth - 1);
  }
  return container;
}

TEST(Property, JsonIsJudgedAndReadAsAnotherParserDoes) {
  Layout layout;
  layout.format = Format::kJsonLines;
  FieldReader reader(layout, {{"text"}});
  for_many_cases([&](Random& random) {
    std::string line = nlohmann::json{{"a", random_json(random, 2)}, {"text", random_json(random, 2)}}.dump();
    if (random.chance(0.8F))
      line.replace(random.below(line.size()), random.below(3), random_text(random, kJsonPieces, 2));
    const nlohmann::json expected = nlohmann::json::parse(line, nullptr, false);
    const std::string padded = line + std::string(Block::kPadding, '}');
    Value text;
    RC_LOG() << line << '\n';
    RC_ASSERT(reader.read({}, {std::string_view(padded).substr(0, line.size()), {}}, &text) == expected.is_object());
    if (!expected.is_object() || !expected.contains("text")) return;
    RC_ASSERT((nlohmann::json::parse(text.raw) == expected["text"]));
    if (expected["text"].is_string()) RC_ASSERT(std::string(text.text) == expected["text"].get<std::string>());
  });
}

TEST(Property, AJsonArrayGivesItsElementsHoweverTheBytesArrive) {
  Layout layout;
  layout.format = Format::kJson;
  for_many_cases([&](Random& random) {
    const nlohmann::json array =
        nlohmann::json::array({random_json(random, 2), random_json(random, 2), random_json(random, 2)});
    const std::vector<std::string> elements =
        split_in_steps(array.dump(random.chance(0.5F) ? 1 : -1), layout, 1 + random.below(9));
    nlohmann::json read = nlohmann::json::array();
    for (const std::string& element : elements)
      read.push_back(nlohmann::json::parse(element.substr(element.find(':') + 1)));
    RC_ASSERT((read == array));
  });
}

TEST(Property, AnyBytesMakeAValidJsonString) {
  for_many_cases([](Random& random) {
    const std::string text = random_text(
        random, {"a", "\"", "\\", "\n", "\x1b", {"\0", 1}, "é", "😀", "\xFF", "\xF0\x9F", "\xED\xA0\x80"}, 8);
    std::string written;
    append_json_string(text, written);
    RC_ASSERT(nlohmann::json::parse(written).dump() ==
              nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  });
}

}  // namespace
}  // namespace seemly::records
