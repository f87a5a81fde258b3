#ifndef SEEMLY_RECORDS_BLOCK_H_
#define SEEMLY_RECORDS_BLOCK_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seemly::records {

inline constexpr size_t kMaxRecordSize = size_t{64} << 20;
inline constexpr size_t kMaxColumns = 65536;
inline constexpr size_t kMaxJsonDepth = 256;

// A table's cell as the file has it, with any quotes.
struct Cell {
  std::string_view raw;
  bool quoted = false;
};

struct Record {
  std::string_view raw;       // As the file has it, in UTF-8, without its line end.
  std::string_view line_end;  // Empty at the end of a file that lacks one, and inside a JSON array.
  uint64_t line = 0;          // Where it starts, from 1.
  uint32_t first_cell = 0;
  uint32_t cell_count = 0;
  bool unclosed_quote = false;
};

// A run of whole records. Reading into a block again reuses its memory.
struct Block {
  // simdjson reads this far past the end of a record.
  static constexpr size_t kPadding = 64;

  std::vector<char> bytes;
  std::vector<Record> records;
  std::vector<Cell> cells;
  std::string encoding;  // The file's own. Empty while all of it has been ASCII.

  std::span<const Cell> cells_of(const Record& record) const {
    return {cells.data() + record.first_cell, record.cell_count};
  }
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_BLOCK_H_
