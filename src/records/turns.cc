#include "records/turns.h"

#include <algorithm>
#include <vector>

#include "records/block.h"
#include "records/columns.h"
#include "records/json_string.h"
#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

// The parser takes only objects, and a string directly inside the container then has a usual name too.
constexpr std::string_view kOpening = R"({"text":)";

class Turns final : public JsonVisitor {
 public:
  struct Turn {
    std::string text;
    size_t begin;  // Of its JSON string in the container.
    size_t size;
  };

  Turns(std::string_view container, JsonParser& parser) : object_(kOpening) {
    const size_t size = (object_.append(container) += '}').size();
    object_.resize(size + Block::kPadding);
    parser.parse({object_.data(), size}, *this);  // The record has been checked as a whole.
  }

  std::vector<Turn> all;
  bool has_place = false;
  bool has_values = false;
  bool has_other_prose = false;  // Before the first turn.

 private:
  bool enters(std::string_view /*path*/) override { return true; }

  void visit(std::string_view path, size_t /*depth*/, const Value& value) override {
    if (value.kind == Value::Kind::kContainer) return;
    has_values = true;
    if (value.kind == Value::Kind::kLiteral || !is_turn(path)) {
      has_other_prose = has_other_prose || (all.empty() && is_prose(value.text));
      return;
    }
    has_place = true;
    if (value.kind == Value::Kind::kString)
      all.push_back({std::string(value.text), value.raw.data() - object_.data() - kOpening.size(), value.raw.size()});
  }

  std::string object_;
};

// The part of `text` that stands for each turn.
std::vector<std::string_view> split_like(const Turns& turns, std::string_view text) {
  std::vector<std::string_view> parts;
  size_t next = 0;
  for (const Turns::Turn& turn : turns.all) {
    const size_t begin = next;
    for (auto lines = std::ranges::count(turn.text, '\n') + 1; lines > 0; --lines) {
      if (next > text.size()) throw Error("a whole line cannot be cut from a text that is a JSON array or object");
      next = std::min(text.find('\n', next), text.size()) + 1;
    }
    parts.push_back(text.substr(begin, next - 1 - begin));
  }
  return parts;
}

template <typename Parts>
std::string with_parts(std::string_view container, const Turns& turns, const Parts& parts) {
  std::string json;
  size_t copied = 0;
  for (size_t at = 0; at < parts.size(); ++at) {
    const Turns::Turn& turn = turns.all[at];
    json += container.substr(copied, turn.begin - copied);
    append_json_string_like({Value::Kind::kString, turn.text, container.substr(turn.begin, turn.size)}, parts[at],
                            json);
    copied = turn.begin + turn.size;
  }
  return json.append(container.substr(copied));
}

// Takes up to this many bytes from the front, in whole characters.
std::string_view take(std::string_view& text, size_t size) {
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  const std::string_view front = text.substr(0, size);
  text.remove_prefix(front.size());
  return front;
}

}  // namespace

bool is_turn(std::string_view path) {
  // Room for a usual name and the deepest arrays. A huge key must not be read again for each value below it.
  constexpr size_t kLongestEnding = 4 * kMaxJsonDepth;
  path.remove_prefix(path.size() - std::min(path.size(), kLongestEnding));
  std::string_view key;
  do {
    key = path.substr(path.rfind('.') + 1);
    path.remove_suffix(std::min(key.size() + 1, path.size()));
  } while (!path.empty() && std::ranges::all_of(key, is_digit));
  return key == "value" || key == "parts" || is_usual_text_name(key);  // The first two are ShareGPT's and Gemini's.
}

bool names_conversation(std::string_view key) {
  constexpr std::string_view kNames[] = {"conversation", "conversations", "dialog",  "dialogue", "turns",
                                         "messages",     "message",       "content", "text"};
  return std::ranges::count(kNames, fold(key)) > 0;
}

bool may_be_side_array(std::string_view path, const std::vector<Column>& columns) {
  const auto has_prose = [](const Column& column) {
    const bool in_array = column.name.find(".0.") != std::string::npos || column.name.ends_with(".0");
    return !in_array && std::ranges::any_of(column.sample, [](std::string_view value) { return is_prose(value); });
  };
  return !names_conversation(path.substr(path.rfind('.') + 1)) && std::ranges::any_of(columns, has_prose);
}

std::optional<std::string> join_turns(std::string_view container, JsonParser& parser) {
  const Turns turns(container, parser);
  if ((turns.has_values && !turns.has_place) || (turns.all.empty() && turns.has_other_prose)) return std::nullopt;
  std::string text;
  for (const Turns::Turn& turn : turns.all) text.append(&turn == turns.all.data() ? "" : "\n").append(turn.text);
  return text;
}

std::string replace_turns(std::string_view container, std::string_view text) {
  JsonParser parser;
  const Turns turns(container, parser);
  return with_parts(container, turns, split_like(turns, text));
}

std::optional<std::string> replace_copy(std::string_view array, const Value& old, std::string_view text) {
  if (!array.starts_with('[')) return std::nullopt;
  JsonParser parser;
  const Turns copy(array, parser);
  if (copy.all.empty()) return std::nullopt;
  std::vector<std::string> old_parts;
  std::vector<std::string_view> new_parts = {text};
  if (old.kind == Value::Kind::kTurns) {
    Turns turns(old.raw, parser);
    new_parts = split_like(turns, text);
    for (Turns::Turn& turn : turns.all) old_parts.push_back(std::move(turn.text));
  } else {
    old_parts.emplace_back(old.text);
  }

  // The copy may be cut at other places than the text is.
  std::vector<std::string> parts;
  size_t next = 0;
  std::string_view old_rest;
  std::string_view new_rest;
  for (const Turns::Turn& turn : copy.all) {
    std::string& part = parts.emplace_back();
    for (std::string_view rest = turn.text; !rest.empty();) {
      if (old_rest.empty()) {
        if (next == old_parts.size()) return std::nullopt;
        old_rest = old_parts[next];
        new_rest = new_parts[next++];
      }
      const size_t size = std::min(rest.size(), old_rest.size());
      if (take(rest, size) != take(old_rest, size)) return std::nullopt;
      part += take(new_rest, old_rest.empty() ? new_rest.size() : size);
    }
  }
  while (old_rest.empty() && next < old_parts.size()) old_rest = old_parts[next++];
  return old_rest.empty() ? std::optional(with_parts(array, copy, parts)) : std::nullopt;
}

}  // namespace seemly::records
