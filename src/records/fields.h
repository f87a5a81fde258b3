#ifndef SEEMLY_RECORDS_FIELDS_H_
#define SEEMLY_RECORDS_FIELDS_H_

#include <algorithm>
#include <memory_resource>
#include <string>
#include <vector>

#include "records/block.h"
#include "records/columns.h"
#include "records/json.h"
#include "records/value.h"

namespace seemly::records {

// Checks records and takes chosen fields out of them. Each thread needs its own.
class FieldReader final : private JsonVisitor {
 public:
  // With `closed`, a JSON record is malformed if it has a key that is not among the fields.
  FieldReader(const Layout& layout, std::vector<Field> fields, bool closed = false);

  size_t size() const { return fields_.size(); }

  // Writes a value for each field, or gives false if the record is malformed.
  // The values last until the block is read into again or release() is called.
  bool read(const Block& block, const Record& record, Value* values) {
    if (layout_.format != Format::kLines)
      return is_table(layout_.format) ? read_row(block, record, values) : read_json(record, values);
    std::fill_n(values, size(), Value{Value::Kind::kString, record.raw, record.raw});
    return true;
  }

  // Why the last read failed.
  const std::string& fault() const { return fault_; }

  void release() { arena_.release(); }

 private:
  bool read_row(const Block& block, const Record& record, Value* values);
  bool read_json(const Record& record, Value* values);
  bool enters(std::string_view path) override;
  void visit(std::string_view path, size_t depth, const Value& value) override;
  Value kept(Value value);
  std::span<const size_t> fields_at(std::string_view path) const;

  const Layout& layout_;
  std::vector<Field> fields_;
  std::vector<size_t> by_path_;  // The places of the fields, sorted, since a record may have thousands of keys.
  std::vector<size_t> inexact_;  // Those that a key in another letter case can fill.
  std::vector<size_t> dotted_;   // Those that may lie inside another value.
  bool closed_;
  JsonParser json_;
  Value* values_ = nullptr;
  std::string fault_;

  std::pmr::monotonic_buffer_resource arena_{size_t{64} << 10};  // Texts that had to be unescaped.
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_FIELDS_H_
