#include "records/writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "records/json_string.h"
#include "records/spelling.h"
#include "records/table.h"
#include "records/turns.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

std::string json_key(std::string_view name) {
  std::string key;
  append_json_string(name, key);
  return key + ':';
}

std::vector<std::string> outer_columns(const Layout& layout) {
  std::vector<std::string> names;
  for (const Column& column : layout.columns) {
    if (!column.nested) names.push_back(column.name);
  }
  return names;
}

// For each of `names`, its place in `own`. Columns of one name are paired in order. Nothing if the names differ.
std::optional<std::vector<size_t>> places_in(const std::vector<std::string>& own,
                                             const std::vector<std::string>& names) {
  std::multimap<std::string_view, size_t> unpaired;
  for (size_t place = 0; place < own.size(); ++place) unpaired.emplace(own[place], place);
  std::vector<size_t> places;
  for (const std::string& name : names) {
    const auto found = unpaired.lower_bound(name);
    if (found == unpaired.end() || found->first != name) return std::nullopt;
    places.push_back(found->second);
    unpaired.erase(found);
  }
  return unpaired.empty() ? std::optional(places) : std::nullopt;
}

// JSON has raw line breaks only between its tokens, so these can go with the indentation after them.
void join_lines(std::string& out, size_t from) {
  bool skipping = false;
  size_t kept = from;
  for (size_t at = from; at < out.size(); ++at) {
    skipping = out[at] == '\n' || out[at] == '\r' || (skipping && is_space(out[at]));
    if (!skipping) out[kept++] = out[at];
  }
  out.resize(kept);
}

bool holds(const Value& outer, const Value& inner) {
  return !outer.raw.empty() && outer.raw.data() <= inner.raw.data() &&
         inner.raw.data() < outer.raw.data() + outer.raw.size();
}

void append_new_text(const Value& old, std::string_view text, std::string& out) {
  if (old.kind != Value::Kind::kTurns) return append_json_string_like(old, text, out);
  out += replace_turns(old.raw, text);
}

// Writes a record with a new text, in its own place and in every array of the record that repeats it.
class Rewriter final : private JsonVisitor {
 public:
  Rewriter(std::string_view record, const Value& old, std::string_view text, std::string& out)
      : rest_(record), old_(old), text_(text), out_(out) {}

  void write() {
    const bool has_array = rest_.find('[') < static_cast<size_t>(old_.raw.data() - rest_.data()) ||
                           rest_.find('[', old_.raw.data() + old_.raw.size() - rest_.data()) != std::string_view::npos;
    if (has_array) {
      JsonParser().parse(rest_, *this);
    } else {
      write_text();
    }
    out_ += rest_;
  }

 private:
  bool enters(std::string_view /*path*/) override { return false; }

  void visit(std::string_view /*path*/, size_t /*depth*/, const Value& value) override {
    if (holds(value, old_)) {
      write_text();
    } else if (const std::optional<std::string> copy = replace_copy(value.raw, old_, text_)) {
      skip(value.raw);
      out_ += *copy;
    }
  }

  void write_text() {
    skip(old_.raw);
    append_new_text(old_, text_, out_);
  }

  // Writes all that comes before this part.
  void skip(std::string_view part) {
    out_.append(rest_.data(), part.data());
    rest_.remove_prefix(part.data() + part.size() - rest_.data());
  }

  std::string_view rest_;
  const Value& old_;
  std::string_view text_;
  std::string& out_;
};

}  // namespace

Form::Form(const Layout& first, Format wanted, bool only_input)
    : format(wanted), single_input(only_input), columns(outer_columns(first)) {
  like_input = is_table(format) ? is_table(first.format) : format == Format::kLines;
  // No reader of JSON Lines takes a CR alone for a line's end.
  if (like_input || (format == first.format && first.line_end != "\r")) line_end = first.line_end;
  dialect = format == first.format ? first.dialect : Dialect{.separator = format == Format::kTsv ? '\t' : ','};
}

struct RecordWriter::Entry {
  const Block& block;
  const Record& record;
  const Value* values;
  std::optional<std::string_view> new_text;
  std::string_view added;
};

RecordWriter::RecordWriter(const Layout& layout, const Field& text, const Form& form, Addition addition)
    : layout_(layout), form_(form), addition_(std::move(addition)), fields_{text}, opening_(json_key(addition_.key)) {
  if (form.format == Format::kLines && layout.format != Format::kLines) {
    throw Error(
        fmt::format("{}: its records cannot follow plain lines in one output; use --to jsonl, or give -o a "
                    "folder",
                    layout.name));
  }
  keeps_line_ends_ = layout.format == form.format && (form.like_input || !layout.dialect.bare_cr);
  if (is_json(layout.format) && is_json(form.format)) {
    if (!addition_.key.empty()) fields_.push_back({.path = addition_.key, .exact = true});
  } else if (!addition_.alone) {
    plan_columns();
  }
}

void RecordWriter::plan_columns() {
  const std::vector<std::string> own = outer_columns(layout_);
  const bool from_json = is_json(layout_.format);
  const std::vector<std::string>& names = is_table(form_.format) ? form_.columns : own;
  const std::optional<std::vector<size_t>> places = places_in(from_json || own.empty() ? names : own, names);
  if (!places) {
    throw Error(
        fmt::format("{}: it cannot join the table of the files before it, since {}; use --to jsonl, or give -o "
                    "a folder",
                    layout_.name, list_columns(layout_)));
  }

  std::set<std::string> keys = {addition_.key};
  for (size_t place = 0; place < names.size(); ++place) {
    const std::string& name = names[place];
    const size_t index = (*places)[place];
    if (!is_table(layout_.format) || !is_table(form_.format)) fields_.push_back({name, index, true});
    if (is_table(form_.format) && std::ranges::count(addition_.columns, name) > 0) continue;
    written_.push_back(index);
    // Two keys of one name would lose a cell.
    std::string key = name;
    while (key.empty() || !keys.insert(key).second) key = fmt::format("{}_{}", key.empty() ? "column" : key, index + 1);
    keys_.push_back(json_key(key));
  }
  same_cells_ = own == names && written_.size() == own.size() && layout_.dialect.separator == form_.dialect.separator &&
                (own.size() > 1 || addition_.columns.empty());
}

std::string RecordWriter::head() const {
  if (form_.format == Format::kJson) return form_.single_input ? layout_.wrapper + "[" : "[";
  if (!is_table(form_.format)) return "";
  std::string head;
  if (is_table(layout_.format) && !addition_.alone) {
    // Excel's hint would name the wrong separator.
    const bool stale_hint = layout_.dialect.separator != form_.dialect.separator && layout_.titles.starts_with("sep=");
    head = layout_.titles.substr(stale_hint ? first_line(layout_.titles, true, true)->size() : 0);
    if (layout_.header.empty()) return head;
    std::vector<Cell> cells;
    split_row(layout_.header, true, layout_.dialect, cells);
    write_cells(layout_.header, cells, nullptr, head);
  } else {
    for (size_t at = 0; at < written_.size(); ++at) {
      if (at > 0) head += form_.dialect.separator;
      append_inert_cell(form_.columns[written_[at]], form_.dialect, head);
    }
  }
  for (size_t at = 0; at < addition_.columns.size(); ++at) {
    if (at > 0 || !written_.empty()) head += form_.dialect.separator;
    append_inert_cell(addition_.columns[at], form_.dialect, head);
  }
  return head.empty() ? head : head + form_.line_end;
}

void RecordWriter::write(const Block& block, const Record& record, const Value* values,
                         std::optional<std::string_view> new_text, std::string_view added, std::string& out) const {
  const Entry entry{block, record, values, new_text, added};
  if (form_.format == Format::kJson) out.append(1, ',').append(form_.line_end);
  const size_t start = out.size();
  if (addition_.alone) {
    out += added;
  } else if (form_.format == Format::kLines) {
    out += new_text.value_or(record.raw);
  } else if (is_table(form_.format)) {
    write_row(entry, out);
  } else {
    is_json(layout_.format) ? write_object(entry, out) : write_object_from_columns(entry, out);
  }
  if (form_.format == Format::kJson) return;
  // Most readers skip a blank line, and would lose a row of one empty cell.
  if (out.size() == start && is_table(form_.format) && !is_table(layout_.format)) out += "\"\"";
  std::string_view end = form_.line_end;
  if (keeps_line_ends_ && (!record.line_end.empty() || (form_.single_input && addition_.key.empty())))
    end = record.line_end;
  for (const char byte : end) out += byte;
}

void RecordWriter::write_object(const Entry& entry, std::string& out) const {
  const size_t start = out.size();
  const std::string_view raw = entry.record.raw;
  const auto replace = [&](std::string_view part, const auto& append_replacement) {
    out.append(raw.data(), part.data());
    append_replacement();
    out.append(part.data() + part.size(), raw.data() + raw.size());
  };
  if (entry.new_text) {
    Rewriter(raw, entry.values[0], *entry.new_text, out).write();
  } else if (addition_.key.empty()) {
    out += raw;
  } else if (const Value& old = entry.values[1]; old.kind != Value::Kind::kMissing) {
    replace(old.raw, [&] { out += entry.added; });
  } else {
    const std::string_view members = trim_end(raw.substr(0, raw.rfind('}')));
    replace(raw.substr(members.size(), 0), [&] {
      if (!members.ends_with('{')) out += ',';
      out.append(opening_).append(entry.added);
    });
  }
  if (layout_.format == Format::kJson && form_.format == Format::kJsonLines) join_lines(out, start);
}

void RecordWriter::write_object_from_columns(const Entry& entry, std::string& out) const {
  out += '{';
  for (size_t index = 0; index < keys_.size(); ++index) {
    const Value& value = entry.values[1 + index];
    out += keys_[index];
    if (value.kind == Value::Kind::kMissing) {
      out += "null";
    } else {
      append_json_string(index == fields_[0].index ? entry.new_text.value_or(value.text) : value.text, out);
    }
    out += ',';
  }
  if (addition_.key.empty()) {
    out.back() = '}';
  } else {
    out.append(opening_).append(entry.added) += '}';
  }
}

void RecordWriter::write_row(const Entry& entry, std::string& out) const {
  if (is_table(layout_.format)) {
    write_cells(entry.record.raw, entry.block.cells_of(entry.record), &entry, out);
  } else {
    write_cells_from_values(entry, out);
  }
  if (addition_.columns.empty()) return;
  if (!written_.empty()) out += form_.dialect.separator;
  out += entry.added;
}

void RecordWriter::write_cells(std::string_view row, std::span<const Cell> cells, const Entry* entry,
                               std::string& out) const {
  const bool rewritten = entry != nullptr && entry->new_text;
  if (same_cells_ && !rewritten && (cells.size() == written_.size() || addition_.columns.empty())) {
    out += row;
    return;
  }
  std::string scratch;
  const size_t count = same_cells_ && addition_.columns.empty() ? cells.size() : written_.size();
  for (size_t at = 0; at < count; ++at) {
    if (at > 0) out += form_.dialect.separator;
    const size_t index = same_cells_ ? at : written_[at];
    if (index >= cells.size()) continue;
    const Cell& cell = cells[index];
    if (rewritten && index == fields_[0].index) {
      // A tweet that came starting with @ is left so; a cell that the change would make a formula is not.
      const std::string_view text = *entry->new_text;
      const bool starts_anew = trim(text).substr(0, 1) != trim(entry->values[0].text).substr(0, 1);
      if (starts_anew && (is_formula(text) || text.starts_with('"'))) {
        append_inert_cell(text, form_.dialect, out);
      } else if (same_cells_ && form_.dialect.quoting == Quoting::kNone &&
                 (form_.dialect.width == 1 || text.find('\t') == std::string_view::npos)) {
        out += text;  // Quotes, as for a stray CR, would become part of the text.
      } else {
        append_cell(text, form_.dialect, out, cell.quoted);
      }
    } else if (same_cells_) {
      out += cell.raw;
    } else {
      append_cell(cell_text(cell, scratch), form_.dialect, out);
    }
  }
}

void RecordWriter::write_cells_from_values(const Entry& entry, std::string& out) const {
  const std::string_view old_text = entry.values[0].raw;
  for (size_t at = 0; at < written_.size(); ++at) {
    if (at > 0) out += form_.dialect.separator;
    const Value& value = entry.values[1 + written_[at]];
    const bool holds_new_text = entry.new_text && holds(value, entry.values[0]);
    if (holds_new_text && value.kind == Value::Kind::kContainer) {
      std::string json(value.raw.data(), old_text.data());
      append_new_text(entry.values[0], *entry.new_text, json);
      append_cell(json.append(old_text.data() + old_text.size(), value.raw.data() + value.raw.size()), form_.dialect,
                  out);
    } else if (entry.new_text && value.kind == Value::Kind::kContainer) {
      append_cell(replace_copy(value.raw, entry.values[0], *entry.new_text).value_or(std::string(value.text)),
                  form_.dialect, out);
    } else if (value.kind == Value::Kind::kLiteral && !holds_new_text) {
      out += value.text;  // -5 is a number, not a formula.
    } else {
      append_inert_cell(holds_new_text ? *entry.new_text : value.text, form_.dialect, out);
    }
  }
}

}  // namespace seemly::records
