#include "text/characters.h"

#include <unicode/utf8.h>

#include <algorithm>

#include "text/markup.h"
#include "text/unicode.h"

namespace seemly::text {

size_t count_code_points(std::string_view utf8) {
  return utf8.size() - std::count_if(utf8.begin(), utf8.end(), is_continuation);
}

Character read_unusual_character(std::string_view text, uint32_t position) {
  const std::string_view rest = text.substr(position);
  if (rest[0] == '&') {
    if (const auto entity = read_entity(rest)) {
      return {traits_of(entity->code), entity->code, position, position + entity->size};
    }
  } else if (const auto tag = read_tag(rest)) {
    return {{tag->breaks_line ? Kind::kSpace : Kind::kMarkup}, 0, position, position + tag->size};
  }
  uint32_t end = position;
  UChar32 code = 0;
  U8_NEXT(text.data(), end, text.size(), code);
  if (code < 0) return {{Kind::kPunctuation}, U'\uFFFD', position, end};
  return {traits_of(code), static_cast<char32_t>(code), position, end};
}

}  // namespace seemly::text
