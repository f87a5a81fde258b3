#include "text/respeller.h"

#include <algorithm>

#include "text/disguises.h"

namespace seemly::text {
namespace {

constexpr uint32_t kAbsent = Lexicon::kAbsent;
constexpr uint32_t kFrequentWords = 2000;
constexpr size_t kShortestRunTogether = 5;
constexpr size_t kShortestInName = 7;
constexpr size_t kLongerThanWords = 16;

// What a split may cost. A name is the likeliest thing to hold a word by chance, a hashtag the least.
constexpr float kBitsInName = 2.9F;
constexpr float kBitsInWord = 3.7F;
constexpr float kBitsInPhrase = 5.5F;

bool is_mask(char c) { return c == '*' || c == '#' || c == '%'; }

}  // namespace

bool looks_like_name(Characters characters) {
  return characters.size() > 1 && characters[0].capital &&
         std::none_of(characters.begin() + 1, characters.end(), [](const Character& c) { return c.capital; });
}

bool Respeller::transcribe(Characters characters) {
  ascii_.resize(characters.size());
  sources_.resize(characters.size() + 1);
  char* ascii = ascii_.data();
  uint32_t* sources = sources_.data();
  size_t size = 0;
  Shape shape;
  for (size_t i = 0; i < characters.size(); ++i) {
    const Traits character = characters[i];
    if (character.kind == Kind::kMark) continue;
    if (character.ascii == 0) {
      ascii_.clear();
      return false;
    }
    ascii[size] = character.ascii;
    sources[size++] = i;
    const bool letter = character.kind == Kind::kLetter;
    shape.letters += letter;
    shape.capitals += character.capital;
    shape.digits += character.kind == Kind::kDigit;
    shape.latin |= letter & character.latin;
    if (character.kind > Kind::kDigit && character.ascii != '\'') {
      ++shape.signs;
      shape.masks += is_mask(character.ascii);
    }
  }
  sources[size] = characters.size();
  ascii_.resize(size);
  shape.name = looks_like_name(characters);
  shape_ = shape;
  return shape.letters > 0;  // Digits alone are a number, and masks alone are nothing.
}

uint32_t Respeller::find_word(const Lexicon& lexicon, Characters characters) {
  if (!transcribe(characters)) return kAbsent;
  const uint32_t id = find_ascii(lexicon);
  // A word wholly in another script is nearly always just that.
  return shape_.latin || (lexicon.sensitive(id) && ascii_.size() > 3) ? id : kAbsent;
}

uint32_t Respeller::find_ascii(const Lexicon& lexicon) const {
  std::string_view spelling = ascii_;
  uint32_t id = lexicon.find(spelling);
  if (id != kAbsent) return id;
  if (shape_.masks > 0) return find_masked(lexicon);

  if (spelling.ends_with("'s")) {
    spelling.remove_suffix(2);
    id = lexicon.find(spelling);
    if (id != kAbsent) return id;
  }
  if (shape_.digits + shape_.signs == 0) return unstretch(lexicon, spelling, /*doubles_too=*/!shape_.name);

  const bool model_number =
      shape_.capitals == shape_.letters && shape_.signs == 0 && (shape_.letters == 1 || spelling.size() <= 3);  // A55
  const bool measure =
      spelling.find_first_not_of("0123456789") == shape_.digits && shape_.digits > 1 && shape_.letters <= 2;  // 45s
  if (!model_number && !measure) id = unleet(lexicon, spelling);
  // A sign in front is a mention, a command or a variable, so only one inside may stand for any letter.
  if (id == kAbsent && shape_.signs > 0 && shape_.letters > 1 && is_alphanumeric(spelling[0]))
    id = unmask(lexicon, spelling, /*everyday_too=*/false);
  return id;
}

// Stars are masks in "st*pid", Markdown in "stu**pid**", and a correction in "stupid*".
uint32_t Respeller::find_masked(const Lexicon& lexicon) const {
  std::string bare = ascii_;
  std::erase_if(bare, is_mask);
  uint32_t unmarked = lexicon.find(bare);
  if (unmarked == kAbsent) unmarked = unleet(lexicon, bare);
  const bool only_at_edges = ascii_.find(bare) != std::string::npos;
  if (only_at_edges && (unmarked < kFrequentWords || lexicon.sensitive(unmarked)) &&
      (bare.size() > 2 || shape_.masks == 1)) {
    return unmarked;
  }
  if (ascii_.size() <= 3 && ascii_.find('*') == std::string::npos) return kAbsent;  // C#m, a%s
  const uint32_t masked = unmask(lexicon, ascii_, /*everyday_too=*/true);
  if (masked == kAbsent) return unmarked;
  return lexicon.sensitive(masked) || !(only_at_edges || lexicon.sensitive(unmarked)) || unmarked == kAbsent ? masked
                                                                                                             : unmarked;
}

// "BigBadWolf2" says where its words begin, so it needs no search, provided that they are all known.
bool Respeller::find_humps(const Lexicon& lexicon, Characters characters) {
  humps_.clear();
  for (uint32_t begin = 0, end = 1; begin < ascii_.size(); begin = end++) {
    const auto continues = [&](uint32_t i) {
      const Character& next = characters[sources_[i]];
      const Character& last = characters[sources_[i - 1]];
      return next.kind == last.kind &&
             (!next.capital || (last.capital && (i + 1 == ascii_.size() || characters[sources_[i + 1]].capital)));
    };
    while (end < ascii_.size() && continues(end)) ++end;
    if (is_digit(ascii_[begin]) && end == ascii_.size()) break;
    const uint32_t id = lexicon.find(std::string_view(ascii_).substr(begin, end - begin));
    // Letters in random case also make humps, but short and rare ones.
    if (id >= (end - begin > 2 ? kAbsent : kFrequentWords)) return false;
    humps_.push_back({begin, end, id});
  }
  return humps_.size() * 5 <= ascii_.size() * 2;
}

std::span<const Segmenter::Piece> Respeller::find_pieces(const Lexicon& lexicon, Characters characters,
                                                         bool run_together) {
  if (!shape_.latin || shape_.masks > 0 || shape_.letters < std::max<size_t>(3, shape_.digits)) return {};
  if (ascii_.size() < (shape_.name ? kShortestInName : kShortestRunTogether) && !run_together) return {};
  const bool camel_case = shape_.capitals > 1 && shape_.capitals * 2 < shape_.letters;
  if (camel_case && shape_.signs == 0 && find_humps(lexicon, characters)) return humps_;
  float bits = shape_.name ? kBitsInName : kBitsInWord;
  if (run_together || camel_case || shape_.letters > kLongerThanWords) bits = kBitsInPhrase;
  if (shape_.digits + shape_.signs > 0) {
    // Digits at the end are a year or a serial number; the rest may be leetspeak.
    deciphered_ = ascii_;
    const auto end = deciphered_.begin() + deciphered_.find_last_not_of("0123456789") + 1;
    std::transform(deciphered_.begin(), end, deciphered_.begin(), leet_letter);
    if (deciphered_ != ascii_) {
      const auto pieces = segmenter_.split(lexicon, deciphered_, std::min(bits, kBitsInWord));
      if (!pieces.empty() || shape_.signs > 0) return pieces;
    }
  }
  return segmenter_.split(lexicon, ascii_, bits);
}

bool Respeller::add_words(const Lexicon& lexicon, Characters characters, bool run_together, std::vector<Word>& words) {
  const uint32_t id = find_word(lexicon, characters);
  if (id != kAbsent) {
    // Stars that stand for no letter are Markdown, and no part of the word.
    if (shape_.masks > 0 && lexicon.word(id).size() < ascii_.size()) {
      while (is_mask(characters.front().ascii)) characters = characters.subspan(1);
      while (is_mask(characters.back().ascii)) characters = characters.first(characters.size() - 1);
    }
    words.push_back({characters.front().begin, characters.back().end, id, Match::kRespelt, ascii_.size() == 1});
    return true;
  }
  if (ascii_.empty()) return false;
  const auto pieces = find_pieces(lexicon, characters, run_together);
  for (const Segmenter::Piece& piece : pieces) {
    words.push_back({characters[sources_[piece.begin]].begin, characters[sources_[piece.end] - 1].end, piece.id,
                     Match::kPiece, false});
  }
  return !pieces.empty();
}

}  // namespace seemly::text
