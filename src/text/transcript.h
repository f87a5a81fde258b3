#ifndef SEEMLY_TEXT_TRANSCRIPT_H_
#define SEEMLY_TEXT_TRANSCRIPT_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/characters.h"

namespace seemly::text {

// Some characters in their ASCII look-alikes, with counts of what they are. It is made in one pass, as each loop
// over a word ends in a branch that the CPU cannot predict. Use one again to keep its memory.
class Transcript {
 public:
  struct Shape {
    uint32_t letters = 0;
    uint32_t capitals = 0;
    uint32_t digits = 0;
    uint32_t masks = 0;
    uint32_t signs = 0;    // Masks included; apostrophes not.
    uint32_t foreign = 0;  // Characters of other scripts, and marks.
    bool latin = false;    // Some letter is.
    bool plain = true;     // The look-alikes are also the folded spelling.
    bool doubled = false;  // Some look-alike comes twice in a row.
    bool name = false;     // One capital, at the start.
  };

  // Keeps a view of `characters`.
  void read(Characters characters);

  Characters characters() const { return characters_; }
  const Shape& shape() const { return shape_; }

  // Marks are left out. Empty if some other character has no look-alike.
  std::string_view ascii() const { return {ascii_.data(), size_}; }
  uint64_t ascii_hash() const { return ascii_hash_; }

  // The character behind a place in ascii(), and the bytes of the text from there up to another place.
  const Character& source(size_t place) const { return characters_[sources_[place]]; }
  uint32_t end_before(size_t place) const { return characters_[sources_[place] - 1].end; }

 private:
  Characters characters_;
  Shape shape_;
  size_t size_ = 0;
  uint64_t ascii_hash_ = 0;
  std::vector<char> ascii_;
  std::vector<uint32_t> sources_;  // For each of `ascii_`, its place among the characters; then their number.
};

constexpr bool is_mask(char c) { return c == '*' || c == '#' || c == '%'; }

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_TRANSCRIPT_H_
