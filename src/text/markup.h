// Recognises markup and links at the start of a text. Only known tags with well-formed attributes count, because
// whatever counts is skipped: "<i hate you>" must stay three words.
#ifndef SEEMLY_TEXT_MARKUP_H_
#define SEEMLY_TEXT_MARKUP_H_

#include <cstdint>
#include <optional>
#include <string_view>

namespace seemly::text {

struct Entity {
  char32_t code;
  uint32_t size;
};

struct Tag {
  bool breaks_line;
  uint32_t size;
  std::string_view prose;  // The longest part of it that someone may read, such as a title.
};

std::optional<Entity> read_entity(std::string_view text);

// An HTML or BBCode tag, an HTML comment, or a terminal's colour code.
std::optional<Tag> read_tag(std::string_view text);

// The length of the web address, or 0. Where one is `expected`, after Markdown's "](", a path alone will do.
uint32_t link_size(std::string_view text, bool expected);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_MARKUP_H_
