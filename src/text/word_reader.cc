// An atom is a run of characters that can be part of a word. A compound is atoms with only punctuation between
// them, such as "e-mail" or "/usr/bin".
#include "text/word_reader.h"

#include <algorithm>
#include <array>

#include "text/disguises.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace seemly::text {
namespace {

constexpr size_t kShortestJoined = 4;
constexpr size_t kLongestJoined = 24;

template <typename Predicate>
size_t count_while(Characters characters, const Predicate& wanted) {
  size_t count = 0;
  while (count < characters.size() && wanted(characters[count])) ++count;
  return count;
}

// A set of ASCII characters, made while compiling.
struct AsciiSet {
  consteval AsciiSet(const char* members) {  // NOLINT(google-explicit-constructor)
    for (const char member : std::string_view(members)) bits[member / 64] |= uint64_t{1} << member % 64;
  }
  uint64_t bits[2] = {};
};

bool is_one_of(const Character& character, AsciiSet set) {
  const auto ascii = static_cast<uint8_t>(character.ascii);
  return ((ascii < 64 ? set.bits[0] : set.bits[1]) >> ascii % 64 & 1) != 0;
}

// Drops quotation marks, exclamation marks and Markdown's pairs of stars. Other signs may stand for letters.
Characters trim(Characters atom) {
  for (;;) {
    while (!atom.empty() && (atom.front().kind == Kind::kMark || is_one_of(atom.front(), "'#"))) atom = atom.subspan(1);
    while (!atom.empty() && is_one_of(atom.back(), "'!")) atom = atom.first(atom.size() - 1);
    if (atom.size() < 2 || atom.front().ascii != '*' || atom.back().ascii != '*') return atom;
    atom = atom.subspan(1, atom.size() - 2);
  }
}

// What a byte is to the quick loop below. Every link has a pair of bytes in which the first's `before` meets the
// second's `after`: a dot and a letter or digit, ":/", or Markdown's "](".
struct ByteRole {
  bool simple = false;  // A visible character by itself.
  uint8_t before = 0;
  uint8_t after = 0;
};

constexpr std::array<ByteRole, 256> kByteRoles = [] {
  std::array<ByteRole, 256> table{};
  for (char c = '!'; c <= '~'; ++c) table[c] = {!may_start_markup(c), 0, is_alphanumeric(c)};
  table['.'].before = 1;
  table[':'].before = table['/'].after = 2;
  table[']'].before = table['('].after = 4;
  return table;
}();

// Reads bytes for as long as each is a visible character by itself, and returns how many.
uint32_t read_simple(std::string_view text, uint32_t begin, std::span<Character> room, bool& may_have_link) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const uint32_t end = std::min(text.size(), begin + room.size());
  Character* next = room.data();
  uint8_t before = begin > 0 ? kByteRoles[bytes[begin - 1]].before : 0;
  uint8_t pairs = 0;
  for (uint32_t position = begin; position < end && kByteRoles[bytes[position]].simple; ++position) {
    const uint8_t byte = bytes[position];
    pairs |= before & kByteRoles[byte].after;
    before = kByteRoles[byte].before;
    *next++ = {kAsciiTraits[byte], byte, position, position + 1};
  }
  may_have_link |= pairs != 0;
  return next - room.data();
}

}  // namespace

uint32_t WordReader::read(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t begin,
                          uint32_t end, Words& words) {
  lexicon_ = &lexicon;
  undo_ = disguises == Disguises::kUndo;
  words_ = &words;
  met_bracket_ = false;
  while (begin < end) {
    begin = read_to_space(text, begin);
    add_all();
  }
  return begin;
}

uint32_t WordReader::read_to_space(std::string_view text, uint32_t position) {
  size_t count = 0;
  bool may_have_link = false;
  bool any_solitary = false;
  while (position < text.size()) {
    if (room_.size() == count) room_.resize(2 * count + kLongestJoined);
    const uint32_t simple = read_simple(text, position, std::span(room_).subspan(count), may_have_link);
    position += simple;
    count += simple;
    if (position == text.size() || count == room_.size()) continue;

    met_bracket_ |= text[position] == '<' || text[position] == '[';
    const Character character = read_character(text, position);
    if (character.kind >= Kind::kSpace && character.code == 0) [[unlikely]] {
      // A tag's own words must come in their place, which inside a word they cannot.
      if (character.kind == Kind::kSpace && count > 0) break;
      if (count == 0) add_prose_of_tag(text, position);
    }
    position = character.end;
    if (character.kind == Kind::kSpace) break;
    if (character.kind < Kind::kInvisible) room_[count++] = character;
    any_solitary |= character.kind == Kind::kSolitary;
  }
  characters_ = std::span(room_).first(count);
  any_solitary_ = any_solitary;
  if (may_have_link) join_links(text);
  return position;
}

void WordReader::add_prose_of_tag(std::string_view text, uint32_t position) {
  const auto tag = read_tag(text.substr(position));
  if (!tag || tag->prose.empty()) return;
  const std::string_view up_to_end(text.data(), tag->prose.data() + tag->prose.size());
  for (uint32_t next = tag->prose.data() - text.data(); next < up_to_end.size(); add_all())
    next = read_to_space(up_to_end, next);
}

// "idiot.com" is more likely an insult than an address.
bool WordReader::hides_sensitive_word(std::string_view link) {
  if (!undo_ || link.find('/') != std::string_view::npos) return false;
  for (size_t begin = 0; begin < link.size(); begin += spelling_.size() + 1) {
    spelling_ = link.substr(begin, link.find('.', begin) - begin);
    std::transform(spelling_.begin(), spelling_.end(), spelling_.begin(), to_lower);
    if (lexicon_->sensitive(lexicon_->find(spelling_))) return true;
  }
  return false;
}

// Makes each link one character.
void WordReader::join_links(std::string_view text) {
  size_t kept = 0;
  Character previous{};
  for (Character character : characters_) {
    if (character.begin < previous.end) continue;
    const bool expected = previous.ascii == '(' && text.substr(0, character.begin).ends_with("](");
    const bool inside_name = previous.end == character.begin && (previous.alphanumeric() || is_one_of(previous, "-@"));
    if (expected || (character.alphanumeric() && !inside_name)) {
      const std::string_view link = text.substr(character.begin, link_size(text.substr(character.begin), expected));
      if (!link.empty() && !hides_sensitive_word(link))
        character = {{Kind::kLink}, 0, character.begin, static_cast<uint32_t>(character.begin + link.size())};
    }
    characters_[kept++] = previous = character;
  }
  characters_ = characters_.first(kept);
}

void WordReader::add_all() {
  Characters characters = characters_;
  // Emoji may stand between a word's letters as punctuation does.
  if (any_solitary_ && undo_ && characters.front().alphanumeric() && characters.back().alphanumeric() &&
      add_if_one_word(characters, /*only_sensitive=*/true)) {
    return;
  }
  while (!characters.empty()) {
    const Character& first = characters.front();
    size_t used = 1;
    if (first.kind == Kind::kLink) {
      add(characters.first(1), kLinkWord);
    } else if (first.kind == Kind::kSolitary) {
      used += count_while(characters.subspan(1), [](const Character& c) { return c.kind == Kind::kMark; });
      fold(characters.first(used), spelling_);
      add(characters.first(used), spelling_);
    } else if (first.ascii == '@') {
      used = add_mention(characters);
    } else if (first.in_word()) {
      used = add_from_word(characters);
    }
    characters = characters.subspan(used);
  }
}

// Adds the atom or compound that the characters begin with, and returns its size.
size_t WordReader::add_from_word(Characters characters) {
  size_t size = 1;
  size_t atoms_end = 1;
  size_t in_words = 1;
  for (; size < characters.size() && characters[size].kind <= Kind::kPunctuation; ++size) {
    if (characters[size].ascii == '@' && !characters[size - 1].alphanumeric() && characters[size - 1].ascii != '$')
      break;
    in_words += characters[size].in_word();
    atoms_end = characters[size].in_word() ? size + 1 : atoms_end;
  }
  const bool hashtag = characters[0].ascii == '#';
  if (in_words == atoms_end) {
    add_atom(trim(characters.first(atoms_end)), hashtag);
  } else {
    add_compound(characters.first(atoms_end), hashtag);
  }
  return size;
}

// Returns the number of characters used.
size_t WordReader::add_mention(Characters characters) {
  if (undo_) {
    // An insult is not hidden by an @ before it, or in place of its first letter.
    const Characters atom =
        characters.first(count_while(characters.first(std::min(characters.size(), kLongestJoined)),
                                     [](const Character& c) { return c.in_word() || c.ascii == '_'; }));
    for (const Characters reading : {trim(atom), trim(atom.subspan(1))}) {
      transcript_.read(reading);
      const uint32_t id = Respeller::find_word(*lexicon_, transcript_);
      if (!lexicon_->sensitive(id)) continue;
      words_->all.push_back({reading.front().begin, reading.back().end, id, Match::kRespelt, false});
      return atom.size();
    }
  }
  const size_t size = 1 + count_while(characters.subspan(1),
                                      [](const Character& c) { return c.kind <= Kind::kMark || c.ascii == '_'; });
  if (size > 1) add(characters.first(size), kMentionWord);
  return size;
}

void WordReader::add_compound(Characters characters, bool hashtag) {
  const auto in_word = [](const Character& c) { return c.in_word(); };
  if (undo_ && (add_if_contraction(characters) || add_if_one_word(trim(characters), /*only_sensitive=*/false))) return;
  const size_t whole = characters.size();
  while (!characters.empty()) {
    size_t size = count_while(characters, in_word);
    const bool hyphenated = undo_ && size > 0 && size < characters.size() && is_one_of(characters[size], "-_");
    const size_t pair = hyphenated ? size + 1 + count_while(characters.subspan(size + 1), in_word) : 0;
    if (pair > size + 1 && pair < whole && add_if_one_word(trim(characters.first(pair)), /*only_sensitive=*/true)) {
      size = pair;
    } else {
      add_atom(trim(characters.first(size)), hashtag);
    }
    characters = characters.subspan(std::min(size + 1, characters.size()));
  }
}

// A slip of the finger or of the encoding puts other marks where an apostrophe belongs: "who;re" is not one word.
bool WordReader::add_if_contraction(Characters compound) {
  const size_t mark = count_while(compound, [](const Character& c) { return c.in_word(); });
  if (compound.size() - mark > 3 || is_one_of(compound[mark], "-_.,/|")) return false;
  fold(compound.subspan(mark + 1), spelling_);
  constexpr std::string_view kEndings[] = {"d", "ll", "m", "re", "s", "t", "ve"};
  if (std::count(std::begin(kEndings), std::end(kEndings), spelling_) == 0) return false;
  joined_.assign(compound.begin(), compound.end());
  static_cast<Traits&>(joined_[mark]) = kAsciiTraits['\''];
  add_atom(trim(joined_), /*hashtag=*/false);
  return true;
}

// Punctuation may split a word ("id-iot") or mask its letters ("id__t").
bool WordReader::add_if_one_word(Characters compound, bool only_sensitive) {
  if (compound.size() < kShortestJoined || compound.size() > kLongestJoined) return false;
  joined_.clear();
  std::copy_if(compound.begin(), compound.end(), std::back_inserter(joined_), [](auto& c) { return c.in_word(); });
  if (std::none_of(joined_.begin(), joined_.end(), [](auto& c) { return c.kind == Kind::kLetter; })) return false;
  fold(joined_, spelling_);
  uint32_t id = joined_.size() < kShortestJoined ? Lexicon::kAbsent : lexicon_->find(spelling_);
  const bool one_separator = joined_.size() + 1 == compound.size();  // Several full stops are an ellipsis.
  if (!lexicon_->sensitive(id) && compound.size() <= 2 * kShortestJoined && joined_.size() * 2 >= compound.size() &&
      std::all_of(compound.begin(), compound.end(), [&](auto& c) {
        return c.kind == Kind::kLetter || is_one_of(c, "-_|") || (one_separator && c.ascii == '.');
      })) {
    fold(compound, spelling_);
    const uint32_t masked = unmask(*lexicon_, spelling_, /*everyday_too=*/false);
    if (masked != Lexicon::kAbsent) id = masked;
  }
  if (id == Lexicon::kAbsent || (only_sensitive && !lexicon_->sensitive(id))) return false;
  words_->all.push_back({joined_.front().begin, joined_.back().end, id, Match::kRespelt, false});
  return true;
}

void WordReader::add_atom(Characters atom, bool hashtag) {
  if (atom.empty()) return;
  transcript_.read(atom);
  const Transcript::Shape& shape = transcript_.shape();
  if (shape.letters + shape.digits == 0) return;
  if (!shape.plain) fold(atom, spelling_);
  const std::string_view spelling = shape.plain ? transcript_.ascii() : spelling_;
  const uint32_t id = lexicon_->index().find(shape.plain ? transcript_.ascii_hash() : hash(spelling));
  if (id != Lexicon::kAbsent) return add(atom, spelling, id, shape.name);
  if (undo_ && respeller_.add_words(*lexicon_, transcript_, hashtag, words_->all)) return;
  if (shape.signs > 0) return add_parts_between_signs(atom);
  if (!undo_) return add(atom, spelling, id, shape.name);
  if (lexicon_->size() > 0 && std::all_of(spelling.begin(), spelling.end(), is_digit)) return add(atom, kNumberWord);
  // Accents are part of a Latin word, but letters borrowed from another script and piles of marks are not.
  if (shape.foreign > 0 && shape.foreign < atom.size() && !transcript_.ascii().empty()) {
    return add(atom, transcript_.ascii(), lexicon_->index().find(transcript_.ascii_hash()), shape.name);
  }
  add(atom, spelling, id, shape.name);
}

void WordReader::add_parts_between_signs(Characters atom) {
  bool hashtag = false;
  while (!atom.empty()) {
    const size_t size = count_while(atom, [](const Character& c) { return c.kind != Kind::kSign || c.ascii == '\''; });
    add_atom(trim(atom.first(size)), hashtag);
    if (size == atom.size()) return;
    hashtag = atom[size].ascii == '#';
    atom = atom.subspan(size + 1);
  }
}

void WordReader::add(Characters characters, std::string_view spelling) {
  add(characters, spelling, lexicon_->find(spelling), /*name=*/false);
}

void WordReader::add(Characters characters, std::string_view spelling, uint32_t id, bool name) {
  Word& word = words_->all.emplace_back();
  word.begin = characters.front().begin;
  word.end = characters.back().end;
  word.single = characters.size() == 1 && characters[0].alphanumeric();
  word.match = id != Lexicon::kAbsent ? Match::kExact : name ? Match::kUnknownName : Match::kUnknown;
  word.id = id != Lexicon::kAbsent ? id : words_->add_spelling(spelling);
}

}  // namespace seemly::text
