// Request bodies as JSON. Whatever does not fit throws HttpError, naming the field.
#ifndef SEEMLY_SERVER_JSON_BODY_H_
#define SEEMLY_SERVER_JSON_BODY_H_

#include <simdjson.h>

#include <optional>
#include <string>
#include <string_view>

#include "server/http.h"

namespace seemly::server {

using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;
using JsonValue = simdjson::dom::element;

// What Google's parser accepts and real clients send, as strict JSON: keys without quotes, single quotes, trailing
// commas, raw line breaks in strings, and broken characters, which become U+FFFD.
std::string repaired_json(std::string_view lenient);

// A thread may have only one at a time.
class JsonBody {
 public:
  explicit JsonBody(const std::string& body);

  JsonObject root() const { return root_; }

 private:
  simdjson::dom::parser large_parser_;  // Its memory goes with the request.
  JsonObject root_;
};

// Whether a key is the name in camelCase or in snake_case.
bool is_named(std::string_view key, std::string_view name);

[[noreturn]] void refuse_value(std::string_view name, std::string_view expected);

template <typename T>
T as(JsonValue value, std::string_view name) {
  T typed{};
  if (value.get(typed) == simdjson::SUCCESS) return typed;
  refuse_value(name, std::is_same_v<T, bool>         ? "true or false"
                     : std::is_same_v<T, JsonObject> ? "an object"
                     : std::is_same_v<T, JsonArray>  ? "a list"
                     : std::is_arithmetic_v<T>       ? "a number"
                                                     : "a string");
}

// Empty if it is absent or null.
template <typename T>
std::optional<T> field(std::optional<JsonObject> object, std::string_view name) {
  if (!object) return std::nullopt;
  for (const auto [key, value] : *object) {
    if (is_named(key, name) && !value.is_null()) return as<T>(value, name);
  }
  return std::nullopt;
}

void refuse_other_fields(JsonObject object, std::initializer_list<std::string_view> names);

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_JSON_BODY_H_
