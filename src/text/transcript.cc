#include "text/transcript.h"

#include "text/hash.h"

namespace seemly::text {

void Transcript::read(Characters characters) {
  if (ascii_.size() < characters.size() + kShortWord) {
    ascii_.resize(characters.size() + kShortWord);
    sources_.resize(ascii_.size());
  }
  char* ascii = ascii_.data();
  uint32_t* sources = sources_.data();
  size_t size = 0;
  Shape shape;
  bool complete = true;
  char previous = 0;
  for (size_t i = 0; i < characters.size(); ++i) {
    const Traits traits = characters[i];
    if (characters[i].code >= 0x80) [[unlikely]] {
      shape.plain &= traits.kind == Kind::kSign;
      shape.foreign += !traits.latin;
      if (traits.kind == Kind::kMark) continue;
      complete &= traits.ascii != 0;
    }
    ascii[size] = traits.ascii;
    sources[size++] = i;
    shape.doubled |= traits.ascii == previous;
    previous = traits.ascii;
    shape.capitals += traits.capital;
    if (traits.kind == Kind::kLetter) [[likely]] {
      ++shape.letters;
      shape.latin |= traits.latin;
    } else {
      shape.digits += traits.kind == Kind::kDigit;
      shape.signs += traits.kind != Kind::kDigit && traits.ascii != '\'';
      shape.masks += is_mask(traits.ascii);
    }
  }
  sources[size] = characters.size();
  shape.name = characters.size() > 1 && characters[0].capital && shape.capitals == 1;
  characters_ = characters;
  shape_ = shape;
  size_ = complete ? size : 0;
  ascii_hash_ = size_ <= kShortWord ? hash_padded(ascii, size_) : hash({ascii, size_});
}

}  // namespace seemly::text
