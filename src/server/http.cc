#include "server/http.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "records/json_string.h"
#include "text/characters.h"

namespace seemly::server {
namespace {

struct Status {
  int code;
  std::string_view line;
  std::string_view name;  // Google's.
};

constexpr Status kStatuses[] = {{200, "200 OK", ""},
                                {201, "201 Created", ""},
                                {400, "400 Bad Request", "INVALID_ARGUMENT"},
                                {401, "401 Unauthorized", "UNAUTHENTICATED"},
                                {403, "403 Forbidden", "PERMISSION_DENIED"},
                                {404, "404 Not Found", "NOT_FOUND"},
                                {405, "405 Method Not Allowed", "UNIMPLEMENTED"},
                                {408, "408 Request Timeout", "DEADLINE_EXCEEDED"},
                                {409, "409 Conflict", "FAILED_PRECONDITION"},
                                {413, "413 Content Too Large", "INVALID_ARGUMENT"},
                                {429, "429 Too Many Requests", "RESOURCE_EXHAUSTED"},
                                {431, "431 Request Header Fields Too Large", "INVALID_ARGUMENT"},
                                {503, "503 Service Unavailable", "UNAVAILABLE"},
                                {500, "500 Internal Server Error", "INTERNAL"}};

const Status& status_of(int code) {
  return *std::find_if(std::begin(kStatuses), std::end(kStatuses) - 1,
                       [&](const Status& status) { return status.code == code; });
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escape ? static_cast<char>(byte) : text[i];
    i += escape ? 2 : 0;
  }
  return decoded;
}

}  // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return text::to_lower(x) == text::to_lower(y); });
}

std::string json_string(std::string_view text) {
  std::string json;
  records::append_json_string(text, json);
  return json;
}

void Headers::set(std::string_view name, std::string_view value) {
  constexpr std::pair<std::string_view, std::string Headers::*> kFields[] = {
      {"host", &Headers::host},
      {"origin", &Headers::origin},
      {"sec-fetch-site", &Headers::fetch_site},
      {"x-forwarded-proto", &Headers::forwarded_protocol},
      {"content-type", &Headers::content_type},
      {"content-id", &Headers::content_id},
      {"x-goog-api-key", &Headers::key}};
  for (const auto& [known, field] : kFields) {
    if (equal_ignoring_case(name, known)) this->*field = value;
  }
  constexpr std::string_view kBearer = "bearer ";
  if (equal_ignoring_case(name, "authorization") && equal_ignoring_case(value.substr(0, kBearer.size()), kBearer)) {
    key = value.substr(kBearer.size());
  }
}

std::string Request::path() const { return percent_decoded(std::string_view(target).substr(0, target.find('?'))); }

std::optional<std::string> Request::parameter(std::string_view name) const {
  for (size_t begin = target.find('?'); begin != std::string::npos; begin = target.find('&', begin)) {
    ++begin;
    const std::string_view pair = std::string_view(target).substr(begin, target.find('&', begin) - begin);
    if (!pair.starts_with(name) || !pair.substr(name.size()).starts_with('=')) continue;
    std::string value(pair.substr(name.size() + 1));
    std::replace(value.begin(), value.end(), '+', ' ');
    return percent_decoded(value);
  }
  return std::nullopt;
}

void Response::set_error(int code, std::string_view message, std::string_view details) {
  status = code;
  content_type = kJson;
  if (code == 401) headers += "WWW-Authenticate: Bearer\r\n";
  if (code == 429 || code == 503) headers += "Retry-After: 1\r\n";
  body = fmt::format(R"({{"error":{{"code":{},"message":{},"status":"{}")", code, json_string(message),
                     status_of(code).name);
  if (!details.empty()) body.append(R"(,"details":[)").append(details) += ']';
  body += "}}";
}

void Response::append_head(std::string& out) const {
  out.append("HTTP/1.1 ").append(status_of(status).line).append("\r\nContent-Type: ").append(content_type);
  out.append("\r\nContent-Length: ").append(std::to_string(body.size()));
  out.append("\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n").append(headers);
}

}  // namespace seemly::server
