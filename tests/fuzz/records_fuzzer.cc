// Input: choices of format, header and use, then a file of records.
#include <algorithm>
#include <cmath>

#include "dataset/load.h"
#include "fuzz/harness.h"
#include "records/fields.h"
#include "records/reader.h"
#include "records/spelling.h"
#include "records/writer.h"

namespace seemly::fuzz {
namespace {

using namespace records;

constexpr const char* kFormats[] = {"lines", "csv", "tsv", "jsonl", "json"};  // In the order of Format.
constexpr const char* kHeaders[] = {"", "yes", "no"};

enum class Use { kSplitInPieces, kCopy, kReplaceText, kAddResult, kLoadLabels, kLoadSpans, kCount };

bool lies_in(std::string_view part, std::string_view whole) {
  return part.empty() || (part.data() >= whole.data() && part.data() + part.size() <= whole.data() + whole.size());
}

// Each record's line, bytes and number of cells, with the bytes handed over `step` at a time, as a pipe might.
auto split(const Layout& layout, std::string_view bytes, size_t step) {
  std::vector<std::tuple<uint64_t, std::string_view, size_t>> found;
  Splitter splitter(layout, 1);
  for (size_t used = 0, arrived = 0; arrived <= bytes.size();) {
    arrived += step;
    Block block;
    const std::string_view piece = bytes.substr(used, arrived - used);
    used += splitter.split(piece, arrived > bytes.size(), block);
    for (const Record& record : block.records) {
      require(lies_in(record.raw, piece), "a record lies in its bytes");
      for (const Cell& cell : block.cells_of(record)) require(lies_in(cell.raw, record.raw), "a cell lies in its row");
      found.emplace_back(record.line, record.raw, record.cell_count);
    }
  }
  return found;
}

// What the writer made of one record must read back as one record with the same text.
void check_written(std::string written, const Form& form, const Field& field, std::string_view text) {
  Layout layout;
  layout.format = is_json(form.format) ? Format::kJson : form.format;
  layout.dialect = form.dialect;
  if (form.format == Format::kJson) written.erase(0, 1);
  const size_t size = written.size();
  written.append(Block::kPadding, ' ');
  Block block;
  Splitter(layout, 1).split({written.data(), size}, true, block);
  require(block.records.size() == 1, "a record is written as one record");
  FieldReader reader(layout, {field});
  Value value;
  require(reader.read(block, block.records[0], &value), "a written record is well formed");
  require(value.text == text, "a written record keeps its text");
}

void rewrite(Reader& reader, Format wanted, Use use) {
  const Layout& layout = reader.layout();
  const Field text = require_text_column(layout, "");
  const Form form(layout, wanted, /*only_input=*/true);
  const RecordWriter writer(layout, text, form, use == Use::kAddResult ? Addition{"seemly", {"seemly_n"}} : Addition{});
  writer.head();
  FieldReader fields(layout, writer.fields(), writer.closed());
  std::vector<Value> values(fields.size());
  for (Block block; reader.next(block); fields.release()) {
    for (const Record& record : block.records) {
      if (!fields.read(block, record, values.data())) continue;
      for (const Value& value : values) require(lies_in(value.raw, record.raw), "a value lies in its record");
      if (values[0].kind == Value::Kind::kContainer) continue;
      const bool replaces = use == Use::kReplaceText && !trim(values[0].text).empty();
      const std::string new_text = "new, \"" + std::string(values[0].text) + "\"; é";
      std::string written;
      writer.write(block, record, values.data(), replaces ? std::optional<std::string_view>(new_text) : std::nullopt,
                   "1", written);

      // Between formats a text may gain an apostrophe, or lose bytes that are not UTF-8.
      const bool same_kind = is_json(layout.format) ? is_json(wanted) : wanted == layout.format;
      if (!same_kind || trim(values[0].text).empty() || (use == Use::kAddResult && !is_json(wanted))) continue;
      if (use == Use::kAddResult && fold(text.path).starts_with("seemly")) continue;  // The result replaces it.
      check_written(written, form, text, replaces ? new_text : values[0].text);
    }
  }
}

void load_labels(const std::string& path, const ReadOptions& read, Use use) {
  dataset::LoadOptions options{.read = read};
  if (use == Use::kLoadSpans) options = {.read = read, .weight_column = "weight", .span_column = "spans"};
  const dataset::Dataset data = dataset::load({path}, options);
  for (const dataset::Example& example : data.examples) {
    require(example.labels.size() == data.outputs.scores.size(), "a row has a label for each score");
    for (const float label : example.labels) require(!(label < 0 || label > 1), "labels are from 0 to 1");
    require(std::isfinite(example.weight) && example.weight >= 0, "weights are finite");
    for (const Span& span : example.spans.value_or(std::vector<Span>())) {
      require(span.begin < span.end && span.end <= example.text.size(), "a span lies in its text");
    }
  }
}

}  // namespace

void try_input(std::string_view input) {
  const ReadOptions options{.format = kFormats[take_choice(input, 5)], .header = kHeaders[take_choice(input, 3)]};
  const auto use = static_cast<Use>(take_choice(input, static_cast<size_t>(Use::kCount)));
  const size_t variant = take_choice(input, 5);
  const MemoryFile file(input);
  try {
    if (use >= Use::kLoadLabels) return load_labels(file.path(), options, use);
    Reader reader(file.path(), options);
    const Layout& layout = reader.layout();
    if (use != Use::kSplitInPieces) return rewrite(reader, variant == 0 ? layout.format : Format(variant), use);
    require(split(layout, input, input.size() + 1) == split(layout, input, 1 + variant + input.size() / 32),
            "records do not depend on how the bytes arrive");
  } catch (const Error&) {
    return;
  }
}

}  // namespace seemly::fuzz
