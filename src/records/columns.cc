#include "records/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "base/number.h"
#include "records/spelling.h"
#include "records/turns.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

constexpr std::string_view kUsualTextNames[] = {
    "text",      "texts",       "tweet",       "tweets",     "tweettext", "fulltext",    "comment",
    "comments",  "commenttext", "commentbody", "message",    "messages",  "messagetext", "messagebody",
    "msg",       "body",        "content",     "contents",   "post",      "posttext",    "sentence",
    "utterance", "review",      "reviewtext",  "rawcontent", "rawtext",   "document",    "paragraph",
};

template <typename Test>
std::vector<size_t> columns_where(const Layout& layout, const Test& test) {
  std::vector<size_t> found;
  for (size_t index = 0; index < layout.columns.size(); ++index) {
    if (test(layout.columns[index])) found.push_back(index);
  }
  return found;
}

Field field_at(const Layout& layout, size_t index) { return {layout.columns[index].name, index}; }

bool can_be_text(const Column& column) {
  const auto is_number = [](const std::string& value) { return parse_number(value).has_value(); };
  return !column.container &&
         (column.sample.empty() || !std::all_of(column.sample.begin(), column.sample.end(), is_number));
}

bool has_usual_last_name(const Column& column) {
  return column.nested && !column.container && is_usual_text_name(column.name.substr(column.name.rfind('.') + 1));
}

bool is_in_array(const Column& column) { return column.nested && column.name.find(".0.") != std::string::npos; }

bool has_usual_name(const Column& column) {
  return !column.nested && is_usual_text_name(column.name) && can_be_text(column);
}

bool is_conversation(const Column& column) {
  return column.container && !column.nested && (is_usual_text_name(column.name) || names_conversation(column.name));
}

// To score a post's hashtags would leave the post unread.
bool has_rival(const Layout& layout, const std::string& array) {
  const auto is_another = [&](const Column& column) {
    return is_conversation(column) && names_conversation(column.name) && !(array + '.').starts_with(column.name + '.');
  };
  return may_be_side_array(array, layout.columns) || std::ranges::any_of(layout.columns, is_another);
}

// From the surest sign to the weakest. The first that any column shows decides.
std::vector<size_t> text_candidates(const Layout& layout) {
  using Sign = bool (*)(const Column&);
  constexpr Sign kSigns[] = {
      has_usual_name,      [](const Column& column) { return has_usual_last_name(column) && !is_in_array(column); },
      has_usual_last_name, [](const Column& column) { return !column.nested && !column.container && is_prose(column); },
      is_conversation,
  };
  for (const Sign sign : kSigns) {
    std::vector<size_t> found = columns_where(layout, sign);
    // In JSON, "Text" is read where a record has no "text".
    const auto is_first = [&](size_t index) {
      return fold(layout.columns[index].name) == fold(layout.columns[found[0]].name);
    };
    if (is_json(layout.format) && !found.empty() && std::ranges::all_of(found, is_first)) found.resize(1);
    if (!found.empty()) return found;
  }
  if (layout.columns.size() == 1 && !layout.columns[0].container) return {0};
  const bool flat = columns_where(layout, [](const Column& column) { return column.container; }).empty();
  // A file that has lost its texts must not have its labels scored instead.
  const auto is_left = [](const Column& column) { return can_be_text(column) && fold(column.name) != "label"; };
  return flat ? columns_where(layout, is_left) : std::vector<size_t>{};
}

Field find_text_column(const Layout& layout, std::string_view wanted) {
  if (layout.columns.empty()) return {dotted_path(wanted.empty() ? "text" : wanted)};  // No record could be read.
  if (!wanted.empty()) return require_column(layout, wanted);
  // To take messages.0.text unasked would leave the other messages unread.
  std::set<std::string> arrays;
  const std::vector<size_t> found = text_candidates(layout);
  for (const size_t index : found) {
    const Column& column = layout.columns[index];
    if (is_in_array(column)) arrays.insert(column.name.substr(0, column.name.find(".0.")));
  }
  // Telegram's copy of a message in parts.
  if (std::ranges::count(layout.columns, "text", &Column::name) > 0 && arrays.erase("text_entities") > 0) {
    arrays.insert("text");
  }
  if (arrays.size() == 1 && !has_rival(layout, *arrays.begin())) return require_column(layout, *arrays.begin());
  if (arrays.empty() && found.size() == 1) return field_at(layout, found[0]);
  throw Error(fmt::format("{}: cannot tell which column holds the text; {}. Name one with --column", layout.name,
                          list_columns(layout)));
}

}  // namespace

bool names_own_text(const Column& column) {
  return has_usual_name(column) || (has_usual_last_name(column) && !is_in_array(column));
}

bool names_text_in_array(const Column& column) { return has_usual_last_name(column) && is_in_array(column); }

bool is_usual_text_name(std::string_view name) {
  return name.size() < 40 && std::ranges::find(kUsualTextNames, fold(name)) != std::end(kUsualTextNames);
}

bool is_prose(std::string_view value) {
  size_t words = 0;
  size_t letters = 0;  // In this word, and counted in bytes: scripts that have no spaces make long words.
  for (const char byte : value) {
    if ((to_lower(byte) >= 'a' && to_lower(byte) <= 'z') || (byte & 0x80) != 0) {
      if (letters++ == 0 || ((byte & 0x80) != 0 && letters % 15 == 0)) ++words;
    } else if (is_space(byte)) {
      letters = 0;
    }
  }
  return words >= 2;
}

bool is_prose(const Column& column) {
  const size_t prose = std::ranges::count_if(column.sample, [](std::string_view value) { return is_prose(value); });
  return prose * 4 > column.sample.size();
}

void add_to_sample(std::string_view value, Column& column) {
  constexpr size_t kMostValues = 200;
  constexpr size_t kMostBytes = 120;
  value = trim(value);
  if (!value.empty() && column.sample.size() < kMostValues) column.sample.emplace_back(value.substr(0, kMostBytes));
}

std::string dotted_path(std::string_view path) {
  const bool pointer = path.starts_with('/');
  if (pointer || path.starts_with('.')) path.remove_prefix(1);
  std::string dotted;
  for (const char byte : path) {
    if (byte != ']') dotted += byte == '[' || (pointer && byte == '/') ? '.' : byte;
  }
  return dotted;
}

std::optional<Field> find_column(const Layout& layout, std::string_view wanted) {
  const std::string path = dotted_path(wanted);
  std::vector<size_t> found = columns_where(layout, [&](const Column& column) { return column.name == wanted; });
  if (found.empty()) found = columns_where(layout, [&](const Column& column) { return column.name == path; });

  if (const auto number = number_in<size_t>(wanted); number && found.empty()) {
    const std::vector<size_t> outer = columns_where(layout, [](const Column& column) { return !column.nested; });
    if (*number >= 1 && *number <= outer.size()) found = {outer[*number - 1]};
  }

  const std::string folded = fold(wanted);
  if (found.empty() && !folded.empty()) {
    found = columns_where(layout, [&](const Column& column) { return fold(column.name) == folded; });
  }
  if (found.size() > 1) {
    throw Error(fmt::format("{}: columns {} and {} are both called {}; give the number of the one you mean",
                            layout.name, found[0] + 1, found[1] + 1, excerpt(wanted)));
  }
  if (!found.empty()) return field_at(layout, found[0]);

  // Only an array's first element is listed.
  std::string first_elements;
  for (size_t at = 0; at < path.size();) {
    const std::string step = path.substr(at, path.find('.', at) - at);
    first_elements += (at > 0 ? "." : "") + (at > 0 && std::ranges::all_of(step, is_digit) ? "0" : step);
    at += step.size() + 1;
  }
  if (!is_json(layout.format) || first_elements == path) return std::nullopt;
  std::optional<Field> field = find_column(layout, first_elements);
  if (field) field->path = path;
  return field;
}

Field require_column(const Layout& layout, std::string_view wanted) {
  if (const std::optional<Field> field = find_column(layout, wanted)) return *field;
  const bool has_turns = std::ranges::any_of(layout.columns, names_text_in_array);
  throw Error(fmt::format("{}: there is no column {}; {}{}", layout.name, excerpt(wanted), list_columns(layout),
                          has_turns ? ". A path with .0. is one element alone; without --column, all are read" : ""));
}

Field require_text_column(const Layout& layout, std::string_view wanted) {
  Field text = find_text_column(layout, wanted);
  text.is_text = true;
  return text;
}

std::optional<Field> find_id_column(const Layout& layout, const std::optional<Field>& text) {
  std::vector<size_t> found = columns_where(layout, [](const Column& column) { return fold(column.name) == "id"; });
  if (found.empty()) {
    found = columns_where(layout, [](const Column& column) {
      const std::string& name = column.name;
      return !column.nested &&
             (name.ends_with("_id") || name.ends_with(" id") || name.ends_with("Id") || name.ends_with("ID"));
    });
  }
  if (!found.empty()) return field_at(layout, found[0]);
  const bool first_is_free = is_table(layout.format) && layout.columns.size() > 1 && (!text || text->index != 0);
  if (!first_is_free) return std::nullopt;
  std::vector<std::string> values = layout.columns[0].sample;
  std::ranges::sort(values);
  const bool repeats = std::ranges::adjacent_find(values) != values.end();
  return text && repeats ? std::nullopt : std::optional(field_at(layout, 0));
}

std::string list_columns(const Layout& layout) {
  if (layout.format == Format::kLines) return "it is read as plain lines unless --format says otherwise";
  constexpr size_t kMostListed = 60;
  const bool numbered = is_table(layout.format) && layout.header.empty();
  std::string list = numbered ? "it has no header, and its columns are" : "its columns are";
  for (size_t index = 0; index < std::min(layout.columns.size(), kMostListed); ++index) {
    const Column& column = layout.columns[index];
    list += index == 0 ? " " : ", ";
    list += numbered ? fmt::format("{} ({})", index + 1, column.sample.empty() ? "empty" : excerpt(column.sample[0]))
                     : excerpt(column.name);
  }
  if (layout.columns.size() > kMostListed) list += fmt::format(" and {} more", layout.columns.size() - kMostListed);
  return list;
}

}  // namespace seemly::records
