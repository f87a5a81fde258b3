#ifndef SEEMLY_TESTS_SUPPORT_ANY_TEXT_H_
#define SEEMLY_TESTS_SUPPORT_ANY_TEXT_H_

#include <iterator>
#include <string>
#include <string_view>

#include "base/random.h"

namespace seemly::test {

// Words, disguises, markup, odd Unicode and broken bytes in any order. Uniformly random bytes would almost never
// reach the code that handles them.
inline std::string any_text(Random& random, size_t most_parts = 24) {
  // clang-format off
  static constexpr std::string_view kParts[] = {
      " ", " ", " ", " ", " ", " ", " ", " ", "  ", "\n", "\t", ". ", "! ", ".", ",", "-", "_", "*", "**", "'", "\"",
      "(", ")", "#", "@", "$", "!", "you", "are", "a", "an", "idiot", "IDIOT", "stupid", "moron", "nice", "day", "Bob",
      "i", "d", "o", "t", "1d10t", "id*ot", "stuuupid", "i d i o t", "455", "don’t", "é", "e\u0301", "\u0301", "ο", "İ",
      "ß", "ﬃ", "𝐢𝐝𝐢𝐨𝐭", "中", "。", "\u200B", "\u200D", "\u00A0", "\uFE0F", "🖕", "🏽", "😀", "🇺", "<b>", "</b>", "<br>",
      "<a href=\"x y\">", "<", ">", "[i]", "[", "]", "&amp;", "&#105;", "&", ";", "http://a.b/c", "www.", ".com", "](/", "<b title='", "'>", "<!--", "-->", "\x1B[1m",
      "\xFF", "\xE2\x82", "\xED\xA0\x80", {"\0", 1}};
  // clang-format on
  std::string text;
  for (size_t parts = random.below(most_parts + 1); parts > 0; --parts) {
    if (random.chance(0.02F)) {
      text += static_cast<char>(random.next());
    } else {
      text += kParts[random.below(std::size(kParts))];
    }
  }
  return text;
}

}  // namespace seemly::test

#endif  // SEEMLY_TESTS_SUPPORT_ANY_TEXT_H_
