#include "records/json.h"

#include <simdjson.h>

#include "records/block.h"
#include "records/json_string.h"
#include "records/spelling.h"

namespace seemly::records {
namespace {

namespace ondemand = simdjson::ondemand;
using simdjson::error_code;

constexpr size_t kLargestKept = size_t{1} << 20;

static_assert(Block::kPadding >= simdjson::SIMDJSON_PADDING);
static_assert(kMaxJsonDepth == 256, "describe() names the limit");

// simdjson checks only the numbers that it converts. Infinity is what Python writes.
bool is_literal(std::string_view token) {
  const auto skip = [&](char first, char second) {
    const bool found = token.starts_with(first) || token.starts_with(second);
    if (found) token.remove_prefix(1);
    return found;
  };
  const auto skip_digits = [&] {
    const size_t had = token.size();
    while (!token.empty() && is_digit(token.front())) token.remove_prefix(1);
    return token.size() < had;
  };
  if (token == "true" || token == "false" || token == "Infinity" || token == "-Infinity") return true;
  skip('-', '-');
  if (!skip('0', '0') && !skip_digits()) return false;
  if (skip('.', '.') && !skip_digits()) return false;
  if (skip('e', 'E')) {
    skip('+', '-');
    if (!skip_digits()) return false;
  }
  return token.empty();
}

std::string_view describe(error_code error) {
  switch (error) {
    case simdjson::SUCCESS:
      return {};
    case simdjson::DEPTH_ERROR:
      return "the JSON is nested deeper than the limit of 256 levels";
    case simdjson::UTF8_ERROR:
      return "the JSON is not valid UTF-8 (--encoding names another encoding)";
    case simdjson::UNCLOSED_STRING:
      return "a JSON string is never closed";
    case simdjson::UNESCAPED_CHARS:
      return "a JSON string holds a control character that is not escaped";
    case simdjson::STRING_ERROR:
      return "a JSON string holds an invalid escape";
    case simdjson::NUMBER_ERROR:
      return "a JSON value is not a string, a number, true, false or null";
    case simdjson::TRAILING_CONTENT:
      return "more follows the JSON object on the same line";
    case simdjson::MEMALLOC:
      throw std::bad_alloc();
    default:
      return "the JSON is not valid: a comma, colon, quote or bracket is missing or out of place";
  }
}

}  // namespace

class JsonParser::Walker {
 public:
  std::string_view parse(std::string_view record, JsonVisitor& visitor) {
    record = trim(record);
    if (!record.starts_with('{')) return "expected a JSON object, which starts with {";
    // With a closing brace at the end, the parser cannot step past the record however it is nested.
    if (!record.ends_with('}')) return "the JSON object does not end with }; it may be cut short";
    visitor_ = &visitor;
    end_ = record.data() + record.size();
    path_.clear();
    ondemand::object object;
    error_code error = parser_.iterate(record, record.size() + Block::kPadding).get(document_);
    if (!error) error = document_.get_object().get(object);
    if (!error) error = walk(object, 1, true);
    if (!error && position() != end_) error = simdjson::TRAILING_CONTENT;
    return describe(error);
  }

 private:
  const char* position() {
    const char* at = nullptr;
    return document_.current_location().get(at) == simdjson::SUCCESS ? at : end_;
  }

  error_code walk(ondemand::object& object, size_t depth, bool heard) {
    const size_t parent = path_.size();
    for (auto member : object) {
      std::string_view key;
      ondemand::value value;
      if (const error_code error = member.unescaped_key().get(key)) return error;
      if (const error_code error = member.value().get(value)) return error;
      if (heard && depth > 1) {
        path_.resize(parent);
        key = path_.append(1, '.').append(key);
      }
      if (const error_code error = walk(value, key, depth, heard)) return error;
    }
    path_.resize(parent);
    return simdjson::SUCCESS;
  }

  error_code walk(ondemand::array& array, size_t depth, bool heard) {
    const size_t parent = path_.size();
    size_t index = 0;
    for (auto element : array) {
      ondemand::value value;
      if (const error_code error = element.get(value)) return error;
      if (heard) {
        path_.resize(parent);
        path_.append(1, '.').append(std::to_string(index++));
      }
      if (const error_code error = walk(value, path_, depth, heard)) return error;
    }
    path_.resize(parent);
    return simdjson::SUCCESS;
  }

  error_code walk(ondemand::value& json, std::string_view path, size_t depth, bool heard) {
    const std::string_view token = trim_end(json.raw_json_token());
    if (token.empty() || token.data() + token.size() >= end_) return simdjson::TAPE_ERROR;
    Value value{Value::Kind::kLiteral, token, token};
    if (token.front() == '"') {
      value = {Value::Kind::kString, token.substr(1, token.size() - 2), token};
      const bool escaped = token.find('\\') != std::string_view::npos;
      if (const error_code error = escaped ? unescape(json, value) : json.get_raw_json_string().error()) return error;
    } else if (token == "{" || token == "[") {
      if (depth == 1) path_ = path;  // The record's own keys are copied only when needed.
      if (const error_code error = walk_inside(json, token, depth + 1, heard && visitor_->enters(path_))) return error;
      const char* const next = position();
      if (next == end_) return simdjson::TAPE_ERROR;
      value.kind = Value::Kind::kContainer;
      value.text = value.raw = trim_end({token.data(), next});
      path = path_;
    } else if (token == "null" || token == "NaN") {
      value = {Value::Kind::kNull, {}, token};
    } else if (!is_literal(token)) {
      return simdjson::NUMBER_ERROR;
    }
    if (heard) visitor_->visit(path, depth, value);
    return simdjson::SUCCESS;
  }

  error_code walk_inside(ondemand::value& json, std::string_view bracket, size_t depth, bool heard) {
    if (depth > kMaxJsonDepth) return simdjson::DEPTH_ERROR;
    if (bracket == "{") {
      ondemand::object object;
      const error_code error = json.get_object().get(object);
      return error ? error : walk(object, depth, heard);
    }
    ondemand::array array;
    const error_code error = json.get_array().get(array);
    return error ? error : walk(array, depth, heard);
  }

  error_code unescape(ondemand::value& json, Value& value) {
    if (json.get_string().get(value.text) == simdjson::SUCCESS) return simdjson::SUCCESS;
    const simdjson::padded_string repaired(without_lone_surrogates(value.raw));
    return repair_parser_.parse(repaired).get(value.text);
  }

  ondemand::parser parser_;
  ondemand::document document_;
  simdjson::dom::parser repair_parser_;
  JsonVisitor* visitor_ = nullptr;
  const char* end_ = nullptr;
  std::string path_;
};

JsonParser::JsonParser() : walker_(std::make_unique<Walker>()) {}
JsonParser::~JsonParser() = default;

std::string_view JsonParser::parse(std::string_view record, JsonVisitor& visitor) {
  const std::string_view fault = walker_->parse(record, visitor);
  // The parser's buffers are larger than the record, and would be held while that is scored and written.
  if (record.size() > kLargestKept) walker_ = std::make_unique<Walker>();
  return fault;
}

}  // namespace seemly::records
