// An atom is a run of characters that can be part of a word. A compound is atoms with only punctuation between
// them, such as "e-mail" or "/usr/bin".
#include "text/word_reader.h"

#include <algorithm>

#include "text/disguises.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace seemly::text {
namespace {

constexpr size_t kShortestJoined = 4;
constexpr size_t kLongestJoined = 24;

template <typename Predicate>
size_t count_while(Characters characters, const Predicate& wanted) {
  return std::find_if_not(characters.begin(), characters.end(), wanted) - characters.begin();
}

bool is_one_of(const Character& character, std::string_view ascii) {
  return std::find(ascii.begin(), ascii.end(), character.ascii) != ascii.end();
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

}  // namespace

uint32_t WordReader::read(const Lexicon& lexicon, Disguises disguises, std::string_view text, uint32_t begin,
                          uint32_t end, Words& words) {
  lexicon_ = &lexicon;
  undo_ = disguises == Disguises::kUndo;
  words_ = &words;
  while (begin < end) {
    begin = read_to_space(text, begin);
    add_all(characters_);
  }
  return begin;
}

uint32_t WordReader::read_to_space(std::string_view text, uint32_t position) {
  characters_.clear();
  bool may_have_link = false;
  while (position < text.size()) {
    const Character character = read_character(text, position);
    if (character.kind >= Kind::kSpace && character.code == 0) [[unlikely]] {
      // A tag's own words must come in their place, which inside a word they cannot.
      if (character.kind == Kind::kSpace && !characters_.empty()) break;
      if (characters_.empty()) add_prose_of_tag(text, position);
    }
    position = character.end;
    if (character.kind == Kind::kSpace) break;
    if (character.kind < Kind::kInvisible) characters_.push_back(character);
    may_have_link |=
        (character.ascii == '.' || character.ascii == '/') && position < text.size() && !is_space(text[position]);
  }
  if (may_have_link) join_links(text);
  return position;
}

void WordReader::add_prose_of_tag(std::string_view text, uint32_t position) {
  const auto tag = read_tag(text.substr(position));
  if (!tag || tag->prose.empty()) return;
  const std::string_view up_to_end(text.data(), tag->prose.data() + tag->prose.size());
  for (uint32_t next = tag->prose.data() - text.data(); next < up_to_end.size(); add_all(characters_))
    next = read_to_space(up_to_end, next);
  characters_.clear();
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
  characters_.resize(kept);
}

void WordReader::add_all(Characters characters) {
  // Emoji may stand between a word's letters as punctuation does.
  const auto solitary = [](const Character& c) { return c.kind == Kind::kSolitary; };
  if (undo_ && !characters.empty() && characters.front().alphanumeric() && characters.back().alphanumeric() &&
      std::any_of(characters.begin(), characters.end(), solitary) &&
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
      while (used < characters.size() && characters[used].kind <= Kind::kPunctuation &&
             !(characters[used].ascii == '@' && !characters[used - 1].alphanumeric() &&
               characters[used - 1].ascii != '$')) {
        ++used;
      }
      add_compound(characters.first(used), first.ascii == '#');
    }
    characters = characters.subspan(used);
  }
}

// Returns the number of characters used.
size_t WordReader::add_mention(Characters characters) {
  if (undo_) {
    // An insult is not hidden by an @ before it, or in place of its first letter.
    const Characters atom =
        characters.first(count_while(characters.first(std::min(characters.size(), kLongestJoined)),
                                     [](const Character& c) { return c.in_word() || c.ascii == '_'; }));
    for (const Characters reading : {trim(atom), trim(atom.subspan(1))}) {
      const uint32_t id = respeller_.find_word(*lexicon_, reading);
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
  while (characters.back().kind == Kind::kPunctuation) characters = characters.first(characters.size() - 1);
  const auto in_word = [](const Character& c) { return c.in_word(); };
  const bool joinable = undo_ && count_while(characters, in_word) < characters.size();
  if (joinable && (add_if_contraction(characters) || add_if_one_word(trim(characters), /*only_sensitive=*/false)))
    return;
  const size_t whole = characters.size();
  while (!characters.empty()) {
    size_t size = count_while(characters, in_word);
    const size_t pair = size + 1 + count_while(characters.subspan(std::min(size + 1, characters.size())), in_word);
    if (joinable && size > 0 && pair > size + 1 && pair < whole && is_one_of(characters[size], "-_") &&
        add_if_one_word(trim(characters.first(pair)), /*only_sensitive=*/true)) {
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
      std::all_of(compound.begin(), compound.end(),
                  [&](auto& c) { return c.kind == Kind::kLetter || is_one_of(c, one_separator ? "-_|." : "-_|"); })) {
    fold(compound, spelling_);
    const uint32_t masked = unmask(*lexicon_, spelling_, /*everyday_too=*/false);
    if (masked != Lexicon::kAbsent) id = masked;
  }
  if (id == Lexicon::kAbsent || (only_sensitive && !lexicon_->sensitive(id))) return false;
  words_->all.push_back({joined_.front().begin, joined_.back().end, id, Match::kRespelt, false});
  return true;
}

void WordReader::add_atom(Characters atom, bool hashtag) {
  if (std::none_of(atom.begin(), atom.end(), [](const Character& c) { return c.alphanumeric(); })) return;
  fold(atom, spelling_);
  if (lexicon_->find(spelling_) != Lexicon::kAbsent) return add(atom, spelling_);
  if (undo_ && respeller_.add_words(*lexicon_, atom, hashtag, words_->all)) return;
  if (std::any_of(atom.begin(), atom.end(), [](auto& c) { return c.kind == Kind::kSign && c.ascii != '\''; })) {
    return add_parts_between_signs(atom);
  }
  if (!undo_) return add(atom, spelling_);
  if (lexicon_->size() > 0 && std::all_of(spelling_.begin(), spelling_.end(), is_digit)) return add(atom, kNumberWord);
  // Accents are part of a Latin word, but letters borrowed from another script and piles of marks are not.
  const auto foreign = [](const Character& c) { return !c.latin; };
  const bool mixed = std::any_of(atom.begin(), atom.end(), foreign) && !std::all_of(atom.begin(), atom.end(), foreign);
  add(atom, mixed && !respeller_.ascii().empty() ? respeller_.ascii() : spelling_);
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
  Word word{characters.front().begin, characters.back().end, lexicon_->find(spelling), Match::kExact,
            characters.size() == 1 && characters[0].alphanumeric()};
  if (word.id == Lexicon::kAbsent) {
    word.id = words_->add_spelling(spelling);
    word.match = looks_like_name(characters) ? Match::kUnknownName : Match::kUnknown;
  }
  words_->all.push_back(word);
}

}  // namespace seemly::text
