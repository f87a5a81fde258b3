#ifndef SEEMLY_RECORDS_LINE_H_
#define SEEMLY_RECORDS_LINE_H_

#include <optional>
#include <string_view>

namespace seemly::records {

struct Line {
  std::string_view text;
  std::string_view end;

  size_t size() const { return text.size() + end.size(); }
};

// The first line of `bytes`, or nothing if its end has not come yet. `last` says that no more bytes will.
inline std::optional<Line> first_line(std::string_view bytes, bool last, bool bare_cr) {
  size_t at = 0;
  if (bare_cr) {
    while (at < bytes.size() && bytes[at] != '\r' && bytes[at] != '\n') ++at;
    if (bytes.substr(at) == "\r" && !last) return std::nullopt;
    if (bytes.substr(at).starts_with("\r\n")) ++at;
  } else {
    at = bytes.find('\n');
  }
  if (at >= bytes.size()) return last ? std::optional(Line{bytes, bytes.substr(bytes.size())}) : std::nullopt;
  const size_t size = at > 0 && bytes[at - 1] == '\r' ? at - 1 : at;
  return Line{{bytes.data(), size}, {bytes.data() + size, at + 1 - size}};
}

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_LINE_H_
