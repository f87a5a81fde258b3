#ifndef SEEMLY_RECORDS_SPELLING_H_
#define SEEMLY_RECORDS_SPELLING_H_

#include <optional>
#include <string>
#include <string_view>

namespace seemly::records {

constexpr bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr char to_lower(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + 'a' - 'A') : byte; }

constexpr bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char byte : bytes) all |= byte;
  return all < 0x80;
}

constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

// In lower case, and with one form for each character however it was typed: full-width, or with a separate accent.
std::string normalised(std::string_view text);

// What stays of a name or a keyword however it is typed: "Comment Text" and "comment_text" give "commenttext".
std::string fold(std::string_view text);

// A finite number, with a decimal point or a decimal comma.
std::optional<double> parse_number(std::string_view text);

// The start of a file's own text, in quotes and without control characters, for a message.
std::string excerpt(std::string_view text);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_SPELLING_H_
