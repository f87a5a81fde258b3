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

bool is_turn(std::string_view path) {
  // Room for a usual name and the deepest arrays. A huge key must not be read again for each value below it.
  constexpr size_t kLongestEnding = 4 * kMaxJsonDepth;
  path.remove_prefix(path.size() - std::min(path.size(), kLongestEnding));
  std::string_view key;
  do {
    key = path.substr(path.rfind('.') + 1);
    path.remove_suffix(std::min(key.size() + 1, path.size()));
  } while (!path.empty() && std::ranges::all_of(key, is_digit));
  return key == "value" || is_usual_text_name(key);  // The first is ShareGPT's.
}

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

 private:
  bool enters(std::string_view /*path*/) override { return true; }

  void visit(std::string_view path, size_t /*depth*/, const Value& value) override {
    if (value.kind == Value::Kind::kContainer) return;
    has_values = true;
    if (value.kind == Value::Kind::kLiteral || !is_turn(path)) return;
    has_place = true;
    if (value.kind == Value::Kind::kString)
      all.push_back({std::string(value.text), value.raw.data() - object_.data() - kOpening.size(), value.raw.size()});
  }

  std::string object_;
};

}  // namespace

std::optional<std::string> join_turns(std::string_view container, JsonParser& parser) {
  const Turns turns(container, parser);
  if (turns.has_values && !turns.has_place) return std::nullopt;
  std::string text;
  for (const Turns::Turn& turn : turns.all) text.append(&turn == turns.all.data() ? "" : "\n").append(turn.text);
  return text;
}

std::string replace_turns(std::string_view container, std::string_view text) {
  JsonParser parser;
  const Turns turns(container, parser);
  std::string json;
  size_t copied = 0;
  size_t begin = 0;  // In `text`.
  for (const Turns::Turn& turn : turns.all) {
    size_t next = begin;
    for (auto lines = std::ranges::count(turn.text, '\n') + 1; lines > 0; --lines) {
      if (next > text.size()) throw Error("a whole line cannot be cut from a text that is a JSON array or object");
      next = std::min(text.find('\n', next), text.size()) + 1;
    }
    json += container.substr(copied, turn.begin - copied);
    append_json_string_like({Value::Kind::kString, turn.text, container.substr(turn.begin, turn.size)},
                            text.substr(begin, next - 1 - begin), json);
    copied = turn.begin + turn.size;
    begin = next;
  }
  return json.append(container.substr(copied));
}

}  // namespace seemly::records
