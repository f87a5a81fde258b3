#include "server/json_body.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "records/encoding.h"
#include "records/json_string.h"
#include "text/characters.h"

namespace seemly::server {
namespace {

constexpr size_t kLargestKeptParser = size_t{256} << 10;
constexpr std::string_view kReplacement = "\uFFFD";

// Copies one character or escape from inside a string, and returns its size.
size_t repair_character(std::string_view text, std::string& out) {
  size_t size = 0;
  if (text[0] == '\\') {
    size = std::min<size_t>(2, text.size());
    out += text.starts_with("\\'") ? "'" : text.substr(0, size);
  } else {
    UChar32 code = 0;
    U8_NEXT(text.data(), size, text.size(), code);
    if (code >= 0 && (code < ' ' || code == '"')) {
      out += fmt::format("\\u{:04x}", code);
    } else {
      out += code < 0 ? kReplacement : text.substr(0, size);
    }
  }
  return size;
}

bool in_bare_key(char c) { return text::is_alphanumeric(c) || c == '_' || c == '@'; }

}  // namespace

std::string repaired_json(std::string_view lenient) {
  if (lenient.starts_with(records::kByteOrderMark)) lenient.remove_prefix(records::kByteOrderMark.size());
  std::string out;
  const auto next_is = [&](size_t from, std::string_view any) {
    const size_t next = lenient.find_first_not_of(" \t\r\n", from);
    return next != std::string_view::npos && any.find(lenient[next]) != std::string_view::npos;
  };
  for (size_t i = 0; i < lenient.size();) {
    const char c = lenient[i];
    if (c == '"' || c == '\'') {
      out += '"';
      for (++i; i < lenient.size() && lenient[i] != c;) i += repair_character(lenient.substr(i), out);
      if (i++ < lenient.size()) out += '"';
    } else if (in_bare_key(c)) {
      const std::string_view word(lenient.begin() + i,
                                  std::find_if_not(lenient.begin() + i, lenient.end(), in_bare_key));
      i += word.size();
      const std::string_view quote = next_is(i, ":") ? "\"" : "";
      out.append(quote).append(word).append(quote);
    } else {
      if (c != ',' || !next_is(i + 1, "}]")) out += c;
      ++i;
    }
  }
  return records::without_lone_surrogates(out);
}

JsonBody::JsonBody(const std::string& body) {
  thread_local simdjson::dom::parser kept_parser;
  simdjson::dom::parser& parser = body.size() > kLargestKeptParser ? large_parser_ : kept_parser;
  JsonValue value;
  simdjson::error_code failure = parser.parse(body).get(value);
  if (failure != simdjson::SUCCESS) {
    const std::string repaired = repaired_json(body);
    failure = parser.parse(repaired).get(value);
  }
  if (failure != simdjson::SUCCESS) {
    throw HttpError(400, fmt::format("Invalid JSON payload received. {}", simdjson::error_message(failure)));
  }
  root_ = as<JsonObject>(value, "the body");
}

bool is_named(std::string_view key, std::string_view name) {
  size_t matched = 0;
  for (size_t i = 0; i < key.size(); ++i, ++matched) {
    if (matched == name.size()) return false;
    const bool snake = text::is_upper(name[matched]) && key[i] == '_' && i + 1 < key.size();
    if (snake ? key[++i] != text::to_lower(name[matched]) : key[i] != name[matched]) return false;
  }
  return matched == name.size();
}

void refuse_value(std::string_view name, std::string_view expected) {
  throw HttpError(400, fmt::format("Invalid value at '{}': expected {}.", name.substr(0, 100), expected));
}

void refuse_other_fields(JsonObject object, std::initializer_list<std::string_view> names) {
  for (const simdjson::dom::key_value_pair member : object) {
    if (std::count(names.begin(), names.end(), member.key) == 0) {
      throw HttpError(
          400, fmt::format("Unknown field '{}'; expected {}.", member.key.substr(0, 100), fmt::join(names, ", ")));
    }
    if (member.value.is_null()) refuse_value(member.key, "a value");
  }
}

}  // namespace seemly::server
