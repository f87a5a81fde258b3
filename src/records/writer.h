#ifndef SEEMLY_RECORDS_WRITER_H_
#define SEEMLY_RECORDS_WRITER_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "records/block.h"
#include "records/columns.h"
#include "records/layout.h"
#include "records/value.h"

namespace seemly::records {

// How an output is laid out. The first file that goes into it decides, and any others follow.
struct Form {
  Form(const Layout& first, Format wanted, bool only_input);

  Format format;
  bool single_input;  // Nothing follows the file, so its last line need not be given an end.
  Dialect dialect;
  std::string line_end = "\n";
  bool like_input = false;           // Takes over the input's encoding and byte-order mark.
  std::vector<std::string> columns;  // Of the first file.
};

// What is to be added to each record: a key of JSON, or columns of a table. Those of an earlier run are replaced.
struct Addition {
  std::string key;
  std::vector<std::string> columns;
  bool alone = false;  // The record itself is left out.
};

// Writes one file's records in a form, changing no byte that it need not. Threads may share one.
class RecordWriter {
 public:
  // Throws Error if the file cannot join the form, as a table with other columns cannot.
  RecordWriter(const Layout& layout, const Field& text, const Form& form, Addition addition = {});

  // The fields whose values write() needs, the text first, and whether a record may have no others.
  const std::vector<Field>& fields() const { return fields_; }
  bool closed() const { return is_json(layout_.format) && is_table(form_.format); }

  // What comes before an output's first record.
  std::string head() const;

  // `added` is the key's JSON value, or the columns' cells with separators between them.
  // In a JSON array every record is written after a comma, and the caller drops the first.
  void write(const Block& block, const Record& record, const Value* values, std::optional<std::string_view> new_text,
             std::string_view added, std::string& out) const;

 private:
  struct Entry;

  void write_object(const Entry& entry, std::string& out) const;
  void write_object_from_columns(const Entry& entry, std::string& out) const;
  void write_row(const Entry& entry, std::string& out) const;
  void write_cells(std::string_view row, std::span<const Cell> cells, const Entry* entry, std::string& out) const;
  void write_cells_from_values(const Entry& entry, std::string& out) const;
  void plan_columns();

  const Layout& layout_;
  const Form& form_;
  Addition addition_;
  std::vector<Field> fields_;
  std::vector<size_t> written_;    // The layout's columns that are written, in the form's order.
  std::vector<std::string> keys_;  // For each of them, its key and colon in JSON.
  bool same_cells_ = false;        // A row of the input is a row of the output.
  bool keeps_line_ends_ = false;
  std::string opening_;  // The added key and its colon.
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_WRITER_H_
