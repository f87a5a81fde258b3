#include "arrow_output.h"

#include <array>
#include <cmath>
#include <limits>

namespace seemly::binding {
namespace {

using Kind = ScoreTable::Kind;

constexpr int64_t kNullable = 2;

// Each child owns its own memory, since a reader may move one out and release the parent.
template <typename Struct>
struct Children {
  void add(Owned<Struct> child) {
    pointers.push_back(child.get());
    owned.push_back(std::move(child));
  }

  std::vector<Owned<Struct>> owned;
  std::vector<Struct*> pointers;
};

struct SchemaMemory {
  std::string name;
  Children<ArrowSchema> children;
};

struct ArrayMemory {
  std::shared_ptr<const ScoreTable> table;
  std::vector<uint8_t> valid;
  std::vector<uint8_t> truths;
  std::vector<int32_t> offsets;
  std::string characters;
  std::array<const void*, 3> buffers{};
  Children<ArrowArray> children;
};

template <typename Struct, typename Memory>
Owned<Struct> over(std::unique_ptr<Memory> memory, Struct fields) {
  Owned<Struct> made(new Struct(fields));
  made->n_children = std::ssize(memory->children.pointers);
  made->children = memory->children.pointers.data();
  made->private_data = memory.release();
  made->release = [](Struct* released) {
    delete static_cast<Memory*>(released->private_data);
    released->release = nullptr;
  };
  return made;
}

Owned<ArrowSchema> schema_over(std::unique_ptr<SchemaMemory> memory, const char* format) {
  ArrowSchema fields{};
  fields.format = format;
  fields.name = memory->name.c_str();
  fields.flags = kNullable;
  return over(std::move(memory), fields);
}

Owned<ArrowArray> array_over(std::unique_ptr<ArrayMemory> memory, size_t rows, size_t nulls, int buffers) {
  ArrowArray fields{};
  fields.length = static_cast<int64_t>(rows);
  fields.null_count = static_cast<int64_t>(nulls);
  fields.n_buffers = buffers;
  fields.buffers = memory->buffers.data();
  return over(std::move(memory), fields);
}

template <typename Test>
std::vector<uint8_t> bitmap(size_t rows, Test test) {
  std::vector<uint8_t> bits(rows / 8 + 1);
  for (size_t row = 0; row < rows; ++row) bits[row / 8] |= static_cast<uint8_t>(test(row)) << (row % 8);
  return bits;
}

// Gives the number of nulls.
template <typename Test>
size_t mark_valid(size_t rows, Test is_valid, ArrayMemory& memory) {
  size_t nulls = 0;
  for (size_t row = 0; row < rows; ++row) nulls += is_valid(row) ? 0 : 1;
  if (nulls == 0) return 0;
  memory.valid = bitmap(rows, is_valid);
  memory.buffers[0] = memory.valid.data();
  return nulls;
}

void spell_targets(std::span<const Code> codes, ArrayMemory& memory) {
  memory.offsets.resize(codes.size() + 1);
  for (size_t row = 0; row < codes.size(); ++row) {
    if (codes[row] != kNull) memory.characters += name_of(static_cast<Target>(codes[row]));
    memory.offsets[row + 1] = static_cast<int32_t>(memory.characters.size());
  }
  if (memory.characters.size() > std::numeric_limits<int32_t>::max()) {
    throw Error("the targets are over Arrow's limit of 2 GiB; score fewer rows at once, or leave `target` out");
  }
  memory.buffers[1] = memory.offsets.data();
  memory.buffers[2] = memory.characters.data();
}

Owned<ArrowArray> column_array(const std::shared_ptr<const ScoreTable>& table, const ScoreTable::Column& column) {
  auto memory = std::make_unique<ArrayMemory>();
  const size_t rows = table->rows;
  const auto has_score = [&](size_t row) { return !std::isnan(column.scores[row]); };
  const auto has_code = [&](size_t row) { return column.codes[row] != kNull; };
  const size_t nulls =
      column.kind == Kind::kScore ? mark_valid(rows, has_score, *memory) : mark_valid(rows, has_code, *memory);
  if (column.kind == Kind::kScore) {
    memory->table = table;
    memory->buffers[1] = column.scores.data();
  } else if (column.kind == Kind::kTarget) {
    spell_targets(column.codes, *memory);
  } else {
    memory->truths = bitmap(rows, [&](size_t row) { return column.codes[row] == 1; });
    memory->buffers[1] = memory->truths.data();
  }
  return array_over(std::move(memory), rows, nulls, column.kind == Kind::kTarget ? 3 : 2);
}

}  // namespace

Owned<ArrowSchema> arrow_schema(const ScoreTable& table) {
  auto whole = std::make_unique<SchemaMemory>();
  for (const ScoreTable::Column& column : table.columns) {
    auto memory = std::make_unique<SchemaMemory>();
    memory->name = column.name;
    const char* const format = column.kind == Kind::kScore ? "f" : column.kind == Kind::kTarget ? "u" : "b";
    whole->children.add(schema_over(std::move(memory), format));
  }
  return schema_over(std::move(whole), "+s");
}

Owned<ArrowArray> arrow_array(const std::shared_ptr<const ScoreTable>& table) {
  auto whole = std::make_unique<ArrayMemory>();
  for (const ScoreTable::Column& column : table->columns) whole->children.add(column_array(table, column));
  return array_over(std::move(whole), table->rows, 0, 1);
}

}  // namespace seemly::binding
