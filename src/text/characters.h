// A text as its reader sees it: UTF-8 and HTML entities decoded, and markup set apart.
#ifndef SEEMLY_TEXT_CHARACTERS_H_
#define SEEMLY_TEXT_CHARACTERS_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace seemly::text {

// The first four can be part of a word.
enum class Kind : uint8_t {
  kLetter,
  kDigit,
  kMark,         // Combines with the character before it.
  kSign,         // Punctuation that people also write inside words: ' * $ @ ! # %
  kPunctuation,  // Parts two words. Bytes that are not UTF-8 count as this.
  kSolitary,     // A word by itself: an emoji, or a letter of a script that is written without spaces.
  kLink,         // A whole web address.
  kSpace,        // White space, or a tag that breaks the line.
  kInvisible,    // Zero-width and control characters.
  kMarkup,       // A tag that leaves its neighbours side by side.
};

struct Traits {
  Kind kind = Kind::kInvisible;
  char ascii = 0;  // The lower-case ASCII character that it is or looks like; 0 for none.
  bool capital = false;
  bool latin = false;
};

struct Character : Traits {
  char32_t code = 0;
  uint32_t begin = 0;
  uint32_t end = 0;

  bool in_word() const { return kind <= Kind::kSign; }
  bool alphanumeric() const { return kind <= Kind::kDigit; }
};

using Characters = std::span<const Character>;

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_alphanumeric(char c) { return is_lower(c) || is_upper(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool may_start_markup(char c) { return c == '&' || c == '<' || c == '[' || c == '\x1B'; }
constexpr bool is_continuation(char c) { return (c & 0xC0) == 0x80; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }

inline constexpr std::array<Traits, 128> kAsciiTraits = [] {
  std::array<Traits, 128> table;
  for (size_t code = 0; code < table.size(); ++code) {
    const char c = static_cast<char>(code);
    Kind kind = Kind::kPunctuation;
    if (c < ' ' || c == '\x7F') kind = Kind::kInvisible;
    if (is_space(c)) kind = Kind::kSpace;
    if (is_alphanumeric(c)) kind = is_digit(c) ? Kind::kDigit : Kind::kLetter;
    if (std::string_view("'*$@!#%").find(c) != std::string_view::npos) kind = Kind::kSign;
    table[code] = {kind, to_lower(c), is_upper(c), true};
  }
  return table;
}();

size_t count_code_points(std::string_view utf8);

Character read_unusual_character(std::string_view text, uint32_t position);

// The character, entity or tag that starts at `position`, which is inside the text.
inline Character read_character(std::string_view text, uint32_t position) {
  const auto byte = static_cast<unsigned char>(text[position]);
  if (byte >= 0x80 || may_start_markup(text[position])) [[unlikely]] {
    return read_unusual_character(text, position);
  }
  return {kAsciiTraits[byte], byte, position, position + 1};
}

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_CHARACTERS_H_
