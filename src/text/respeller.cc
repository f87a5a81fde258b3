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

// Stars are masks in "st*pid", Markdown in "stu**pid**", and a correction in "stupid*".
uint32_t find_masked(const Lexicon& lexicon, std::string_view spelling, size_t masks) {
  std::string bare(spelling);
  std::erase_if(bare, is_mask);
  uint32_t unmarked = lexicon.find(bare);
  if (unmarked == kAbsent) unmarked = unleet(lexicon, bare);
  const bool only_at_edges = spelling.find(bare) != std::string::npos;
  if (only_at_edges && (unmarked < kFrequentWords || lexicon.sensitive(unmarked)) && (bare.size() > 2 || masks == 1)) {
    return unmarked;
  }
  if (spelling.size() <= 3 && spelling.find('*') == std::string::npos) return kAbsent;  // C#m, a%s
  const uint32_t masked = unmask(lexicon, spelling, /*everyday_too=*/true);
  if (masked == kAbsent) return unmarked;
  return lexicon.sensitive(masked) || !(only_at_edges || lexicon.sensitive(unmarked)) || unmarked == kAbsent ? masked
                                                                                                             : unmarked;
}

uint32_t find_ascii(const Lexicon& lexicon, const Transcript& word) {
  const Transcript::Shape& shape = word.shape();
  std::string_view spelling = word.ascii();
  uint32_t id = lexicon.index().find(word.ascii_hash());
  if (id != kAbsent) return id;
  if (shape.masks > 0) return find_masked(lexicon, spelling, shape.masks);

  if (spelling.ends_with("'s")) {
    spelling.remove_suffix(2);
    id = lexicon.find(spelling);
    if (id != kAbsent) return id;
  }
  if (shape.digits + shape.signs == 0)
    return shape.doubled ? unstretch(lexicon, spelling, /*doubles_too=*/!shape.name) : kAbsent;

  const bool model_number =
      shape.capitals == shape.letters && shape.signs == 0 && (shape.letters == 1 || spelling.size() <= 3);  // A55
  const bool measure =
      spelling.find_first_not_of("0123456789") == shape.digits && shape.digits > 1 && shape.letters <= 2;  // 45s
  if (!model_number && !measure) id = unleet(lexicon, spelling);
  // A sign in front is a mention, a command or a variable, so only one inside may stand for any letter.
  if (id == kAbsent && shape.signs > 0 && shape.letters > 1 && is_alphanumeric(spelling[0]))
    id = unmask(lexicon, spelling, /*everyday_too=*/false);
  return id;
}

}  // namespace

uint32_t Respeller::find_word(const Lexicon& lexicon, const Transcript& word) {
  // Digits alone are a number, and masks alone are nothing.
  if (word.ascii().empty() || word.shape().letters == 0) return kAbsent;
  const uint32_t id = find_ascii(lexicon, word);
  // A word wholly in another script is nearly always just that.
  return word.shape().latin || (lexicon.sensitive(id) && word.ascii().size() > 3) ? id : kAbsent;
}

// "BigBadWolf2" says where its words begin, so it needs no search, provided that they are all known.
bool Respeller::find_humps(const Lexicon& lexicon, const Transcript& word) {
  const std::string_view ascii = word.ascii();
  humps_.clear();
  for (uint32_t begin = 0, end = 1; begin < ascii.size(); begin = end++) {
    const auto continues = [&](uint32_t i) {
      const Character& next = word.source(i);
      const Character& last = word.source(i - 1);
      return next.kind == last.kind &&
             (!next.capital || (last.capital && (i + 1 == ascii.size() || word.source(i + 1).capital)));
    };
    while (end < ascii.size() && continues(end)) ++end;
    if (is_digit(ascii[begin]) && end == ascii.size()) break;
    const uint32_t id = lexicon.find(ascii.substr(begin, end - begin));
    // Letters in random case also make humps, but short and rare ones.
    if (id >= (end - begin > 2 ? kAbsent : kFrequentWords)) return false;
    humps_.push_back({begin, end, id});
  }
  return humps_.size() * 5 <= ascii.size() * 2;
}

std::span<const Segmenter::Piece> Respeller::find_pieces(const Lexicon& lexicon, const Transcript& word,
                                                         bool run_together) {
  const Transcript::Shape& shape = word.shape();
  const std::string_view ascii = word.ascii();
  if (!shape.latin || shape.masks > 0 || shape.letters < std::max<size_t>(3, shape.digits)) return {};
  if (ascii.size() < (shape.name ? kShortestInName : kShortestRunTogether) && !run_together) return {};
  const bool camel_case = shape.capitals > 1 && shape.capitals * 2 < shape.letters;
  if (camel_case && shape.signs == 0 && find_humps(lexicon, word)) return humps_;
  float bits = shape.name ? kBitsInName : kBitsInWord;
  if (run_together || camel_case || shape.letters > kLongerThanWords) bits = kBitsInPhrase;
  if (shape.digits + shape.signs > 0) {
    // Digits at the end are a year or a serial number; the rest may be leetspeak.
    deciphered_ = ascii;
    const auto end = deciphered_.begin() + deciphered_.find_last_not_of("0123456789") + 1;
    std::transform(deciphered_.begin(), end, deciphered_.begin(), leet_letter);
    if (deciphered_ != ascii) {
      const auto pieces = segmenter_.split(lexicon, deciphered_, std::min(bits, kBitsInWord));
      if (!pieces.empty() || shape.signs > 0) return pieces;
    }
  }
  return segmenter_.split(lexicon, ascii, bits);
}

bool Respeller::add_words(const Lexicon& lexicon, const Transcript& word, bool run_together, WordList& words) {
  const std::string_view ascii = word.ascii();
  const uint32_t id = find_word(lexicon, word);
  if (id != kAbsent) {
    Characters characters = word.characters();
    // Stars that stand for no letter are Markdown, and no part of the word.
    if (word.shape().masks > 0 && lexicon.word(id).size() < ascii.size()) {
      while (is_mask(characters.front().ascii)) characters = characters.subspan(1);
      while (is_mask(characters.back().ascii)) characters = characters.first(characters.size() - 1);
    }
    words.push_back({characters.front().begin, characters.back().end, id, Match::kRespelt, ascii.size() == 1});
    return true;
  }
  if (ascii.empty()) return false;
  const auto pieces = find_pieces(lexicon, word, run_together);
  for (const Segmenter::Piece& piece : pieces) {
    words.push_back({word.source(piece.begin).begin, word.end_before(piece.end), piece.id, Match::kPiece, false});
  }
  return !pieces.empty();
}

}  // namespace seemly::text
