// A request and its answer, apart from how they travel.
#ifndef SEEMLY_SERVER_HTTP_H_
#define SEEMLY_SERVER_HTTP_H_

#include <optional>
#include <string>
#include <string_view>

#include "seemly/error.h"

namespace seemly::server {

// The headers that the service reads.
struct Headers {
  std::string host;
  std::string origin;
  std::string fetch_site;
  std::string forwarded_protocol;
  std::string content_type;
  std::string content_id;
  std::string key;  // From Authorization or X-Goog-Api-Key.

  void set(std::string_view name, std::string_view value);
};

struct Request {
  std::string method;
  std::string target;
  Headers headers;
  std::string body;

  std::string path() const;  // Decoded.
  std::optional<std::string> parameter(std::string_view name) const;
};

inline constexpr std::string_view kJson = "application/json; charset=utf-8";

struct Response {
  int status = 200;
  std::string_view content_type = kJson;
  std::string headers = {};  // More of them, each with its CRLF.
  std::string body = {};

  // Google's envelope, which every route uses. `details` is a JSON object or empty.
  void set_error(int code, std::string_view message, std::string_view details = {});

  // The status line and the headers, without the empty line after them.
  void append_head(std::string& out) const;
};

// Ends a request with an error.
class HttpError : public Error {
 public:
  HttpError(int code, const std::string& message, std::string json_details = {})
      : Error(message), status(code), details(std::move(json_details)) {}

  int status;
  std::string details;
};

bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string json_string(std::string_view text);

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_HTTP_H_
