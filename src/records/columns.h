#ifndef SEEMLY_RECORDS_COLUMNS_H_
#define SEEMLY_RECORDS_COLUMNS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "records/layout.h"

namespace seemly::records {

// A column, as a FieldReader takes it.
struct Field {
  std::string path;      // The column's name, and in JSON where to find it.
  size_t index = 0;      // Its place among the layout's columns.
  bool exact = false;    // In JSON, a key in another letter case is not this field.
  bool is_text = false;  // In JSON, an array or an object there is read as turns.
};

bool is_usual_text_name(std::string_view name);

// Whether a column has a usual name for text, and lies outside every JSON array or inside one.
bool names_own_text(const Column& column);
bool names_text_in_array(const Column& column);

// Whether these values are mostly several words of letters, as messages are and ids, dates and labels are not.
bool is_prose(const Column& column);
bool is_prose(std::string_view value);

// Adds a value to the column's sample, if there is room.
void add_to_sample(std::string_view value, Column& column);

// By name in any letter case, by number from 1, or by a path written a.b.0, a.b[0] or /a/b/0.
std::optional<Field> find_column(const Layout& layout, std::string_view wanted);

// A path in the one form that layouts and fields use.
std::string dotted_path(std::string_view path);

// These throw Error, listing the columns, if there is no such column or it is not clear which is meant.
Field require_column(const Layout& layout, std::string_view wanted);
Field require_text_column(const Layout& layout, std::string_view wanted);

// The column called id, else the first whose name ends so, else a table's first column if it can be one.
std::optional<Field> find_id_column(const Layout& layout, const std::optional<Field>& text);

// "its columns are 'id', 'text'", for messages.
std::string list_columns(const Layout& layout);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_COLUMNS_H_
