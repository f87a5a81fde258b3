// Beast's parser cannot read the parts: Google's Python client ends their lines with a bare LF.
#include "server/batch.h"

#include <algorithm>

#include "records/spelling.h"

namespace seemly::server {
namespace {

constexpr size_t kMostParts = 1000;
// No line of an answer can start with it: JSON has no raw line breaks, and ids are kept to one line.
constexpr std::string_view kDelimiter = "--batch_seemly";
constexpr std::string_view kAnswerType = "multipart/mixed; boundary=batch_seemly";

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

void take_headers(std::string_view& text, Headers& headers) {
  for (std::string line(take_line(text)); !line.empty(); line = take_line(text)) {
    while (text.starts_with(' ') || text.starts_with('\t')) line += take_line(text);
    const size_t colon = line.find(':');
    if (colon != std::string::npos)
      headers.set(line.substr(0, colon), records::trim(std::string_view(line).substr(colon + 1)));
  }
}

std::string delimiter_of(std::string_view content_type) {
  constexpr std::string_view kType = "multipart/mixed";
  constexpr std::string_view kParameter = "boundary=";
  const size_t start = content_type.find(kParameter);
  if (!equal_ignoring_case(content_type.substr(0, kType.size()), kType) || start == std::string_view::npos) {
    throw HttpError(400, "A batch must be multipart/mixed, with a boundary.");
  }
  std::string_view boundary = content_type.substr(start + kParameter.size());
  const bool quoted = boundary.starts_with('"');
  boundary.remove_prefix(quoted ? 1 : 0);
  return "--" + std::string(boundary.substr(0, boundary.find_first_of(quoted ? "\"" : "; ")));
}

Request read_part(std::string_view part, const Headers& outer) {
  Headers envelope;
  take_headers(part, envelope);
  Request request{{}, {}, outer, {}};
  const std::string_view line = take_line(part);
  const size_t space = line.find(' ');
  if (space != std::string_view::npos) {
    request.method = line.substr(0, space);
    std::string_view target = line.substr(space + 1, line.find(' ', space + 1) - space - 1);
    const size_t scheme = target.starts_with('/') ? std::string_view::npos : target.find("://");
    if (scheme != std::string_view::npos) target.remove_prefix(std::min(target.find('/', scheme + 3), target.size()));
    request.target = target;
  }
  Headers inner;
  take_headers(part, inner);
  if (!inner.key.empty()) request.headers.key = inner.key;
  request.headers.content_id = envelope.content_id;
  request.body = part;
  return request;
}

}  // namespace

std::vector<Request> split_batch(const Request& outer) {
  const std::string delimiter = delimiter_of(outer.headers.content_type);
  Headers shared = outer.headers;
  if (shared.key.empty()) shared.key = outer.parameter("key").value_or("");
  std::vector<Request> requests;
  const char* part_begin = nullptr;
  for (std::string_view rest = outer.body; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!line.starts_with(delimiter)) continue;
    const std::string_view ending = records::trim(line.substr(delimiter.size()));
    if (!ending.empty() && ending != "--") continue;
    if (part_begin != nullptr) {
      if (requests.size() == kMostParts)
        throw HttpError(400, "The batch is over the limit of 1,000 calls; send it in parts.");
      requests.push_back(read_part({part_begin, line.data()}, shared));
    }
    if (ending == "--" && !requests.empty()) return requests;
    part_begin = rest.data();
  }
  throw HttpError(400, "The batch has no parts, or lacks its closing boundary.");
}

void append_to_batch(std::string_view content_id, const Response& part, Response& outer) {
  std::string& out = outer.body.append(kDelimiter).append("\r\nContent-Type: application/http\r\n");
  if (!content_id.empty()) {
    const bool bracketed = content_id.starts_with('<');
    out += bracketed ? "Content-ID: <response-" : "Content-ID: response-";
    std::copy_if(content_id.begin() + (bracketed ? 1 : 0), content_id.end(), std::back_inserter(out),
                 [](char c) { return c != '\r'; });
    out += "\r\n";
  }
  part.append_head(out += "\r\n");
  out.append("\r\n").append(part.body).append("\r\n");
}

void finish_batch(Response& outer) {
  outer.content_type = kAnswerType;
  outer.body.append(kDelimiter).append("--\r\n");
}

}  // namespace seemly::server
