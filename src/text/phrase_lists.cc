#include "text/phrase_lists.h"

#include <fmt/core.h>

#include <bit>
#include <numeric>

#include "seemly/error.h"
#include "text/disguises.h"
#include "text/sentences.h"
#include "text/tokenizer.h"

namespace seemly::text {
namespace {

constexpr size_t kLongestPhrase = 16;
constexpr uint32_t kFrequentWords = 1000;

// The model's words, then the entries' words that it lacks. Blocked words become sensitive, unless they are
// everyday parts of a phrase.
Lexicon extended(const Lexicon& model_words, const Words& entries, size_t allowed_count, std::string& listed_words) {
  std::string spellings(model_words.words());
  std::vector<int32_t> sensitive = model_words.sensitive_ids();
  for (const Word& word : entries.all) (listed_words += entries.unknown_spelling(word)) += '\n';
  const Lexicon listed(listed_words);
  std::vector<uint32_t> ids(listed.size(), Lexicon::kAbsent);  // By a word's first place in `listed`.
  uint32_t size = model_words.size();
  for (size_t entry = 0; entry + 1 < entries.text_starts.size(); ++entry) {
    for (const Word& word : entries.of_text(entry)) {
      const std::string_view spelling = entries.unknown_spelling(word);
      uint32_t& id = ids[listed.find(spelling)];
      if (id == Lexicon::kAbsent) id = model_words.find(spelling);
      if (id == Lexicon::kAbsent) {
        id = size++;
        (spellings += spelling) += '\n';
      }
      if (entry >= allowed_count && (id >= kFrequentWords || entries.of_text(entry).size() == 1))
        sensitive.push_back(id);
    }
  }
  return Lexicon(std::move(spellings), sensitive);
}

bool is_letter_at(std::string_view text, size_t position) {
  return position < text.size() && is_lower(to_lower(text[position]));
}

bool sentence_ends_between(std::string_view text, const Word& before, const Word& word) {
  return sentence_end(text.substr(0, word.begin + 1), before.begin) <= word.begin;
}

}  // namespace

PhraseLists::PhraseLists(const Lexicon& model_words, std::span<const std::string> allowed,
                         std::span<const std::string> blocked)
    : model_words_(model_words), model_size_(model_words.size()) {
  std::vector<std::string_view> entries(allowed.begin(), allowed.end());
  entries.insert(entries.end(), blocked.begin(), blocked.end());
  Tokenizer tokenizer;
  Words words;
  tokenizer.tokenize(lexicon_, Disguises::kUndo, entries, words);
  std::string listed_words;
  lexicon_ = extended(model_words, words, allowed.size(), listed_words);
  std::vector<int32_t> all(words.all.size());
  std::iota(all.begin(), all.end(), 0);
  find_aliases(Lexicon(std::move(listed_words), all));
  tokenizer.tokenize(lexicon_, Disguises::kUndo, entries, words);
  add_phrases(words, entries, allowed.size());
}

// A disguised spelling that is common enough to be in the model's lexicon is never respelt by the tokenizer.
void PhraseLists::find_aliases(const Lexicon& listed_words) {
  meaning_.resize(lexicon_.size());
  std::iota(meaning_.begin(), meaning_.end(), 0);
  for (uint32_t id = 0; id < model_size_; ++id) {
    const std::string_view spelling = lexicon_.word(id);
    if (std::none_of(spelling.begin(), spelling.end(), is_lower)) continue;
    uint32_t listed = unleet(listed_words, spelling);
    if (listed == Lexicon::kAbsent) listed = unstretch(listed_words, spelling, /*doubles_too=*/false);
    if (listed == Lexicon::kAbsent && spelling.ends_with("'s")) {
      listed = listed_words.find(spelling.substr(0, spelling.size() - 2));
    }
    if (listed != Lexicon::kAbsent && listed_words.find(spelling) == Lexicon::kAbsent) {
      meaning_[id] = lexicon_.find(listed_words.word(listed));
    }
  }
}

void PhraseLists::add_phrases(const Words& words, std::span<const std::string_view> entries, size_t allowed_count) {
  slots_.resize(std::bit_ceil(2 * words.all.size() + 2));
  places_.resize(lexicon_.size());
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    const auto refuse = [&](std::string_view cause) {
      throw Error(fmt::format("the policy's entry \"{}\" {}", entries[entry].substr(0, 80), cause));
    };
    const std::span<const Word> phrase = words.of_text(entry);
    if (phrase.empty()) refuse("has no word in it; punctuation is not matched");
    if (phrase.size() == 1 && phrase[0].end - phrase[0].begin <= 2 &&
        entries[entry].find_first_of("+#*$%") != std::string_view::npos) {
      refuse("would match its letters alone, since punctuation is not matched");
    }
    if (phrase.size() > kLongestPhrase) refuse(fmt::format("is over the limit of {} words", kLongestPhrase));
    uint64_t key = 0;
    for (const Word& word : phrase) {
      if (!word.known()) refuse(fmt::format("has a word over the limit of {} bytes", Words::kLongestSpelling));
      const std::string_view spelling = lexicon_.word(word.id);
      if (spelling == kMentionWord || (spelling == kLinkWord && word.end - word.begin > kLinkWord.size())) {
        refuse("holds a link or an @name, and all of those are read alike; list only words");
      }
      key = extend(key, word);
      Slot& slot = slots_[place_of(key)];
      slot.key = key;
      slot.roles |= &word != &phrase.back() ? kContinues : entry < allowed_count ? kAllowed : kBlocked;
      if (&word != phrase.data() && sentence_ends_between(entries[entry], (&word)[-1], word)) slot.roles |= kCrosses;
      if (word.match == Match::kPiece &&
          (is_letter_at(entries[entry], size_t{word.begin} - 1) || is_letter_at(entries[entry], word.end))) {
        slot.roles |= kTouches;
      }
      if ((slot.roles & kAllowed) != 0 && (slot.roles & kBlocked) != 0) refuse("is both allowed and blocked");
    }
    places_[meaning_[phrase[0].id]] |= phrase.size() == 1 ? kAlone : kFirst;
    if (phrase.size() > 1) places_[meaning_[phrase[1].id]] |= kSecond;
  }
  for (uint32_t id = 0; id < model_size_; ++id) places_[id] = places_[meaning_[id]];
}

uint64_t PhraseLists::extend(uint64_t key, const Word& word) const {
  return (std::rotl(key, 29) + meaning_[word.id] + 1) * 0x9E3779B97F4A7C15;
}

size_t PhraseLists::place_of(uint64_t key) const {
  size_t place = key >> 32 & (slots_.size() - 1);
  while (slots_[place].roles != 0 && slots_[place].key != key) place = (place + 1) & (slots_.size() - 1);
  return place;
}

// Returns its number of words, or 0, and whether it is blocked.
std::pair<size_t, bool> PhraseLists::longest_phrase(std::string_view text, std::span<const Word> words,
                                                    size_t first) const {
  // Letters that touch a phrase make it part of a longer word, unless they are plainly a word themselves.
  const auto plain_word = [&](const Word& word) {
    return word.known() &&
           ((word.id < kFrequentWords && word.end - word.begin > 2) || (places_[word.id] & kAlone) != 0);
  };
  if (words[first].match == Match::kPiece && is_letter_at(text, size_t{words[first].begin} - 1) &&
      !(first > 0 && words[first - 1].end == words[first].begin && plain_word(words[first - 1])) &&
      (slots_[place_of(extend(0, words[first]))].roles & kTouches) == 0) {
    return {0, false};
  }
  std::pair<size_t, bool> longest{0, false};
  uint64_t key = 0;
  for (size_t last = first; last < words.size() && words[last].known(); ++last) {
    const Word& word = words[last];
    // Every link and unknown number is read alike, so none of them is the listed word.
    const std::string_view spelling = lexicon_.word(word.id);
    if ((spelling == kNumberWord || spelling == kLinkWord) && word.end - word.begin != spelling.size()) break;
    key = extend(key, word);
    const uint8_t roles = slots_[place_of(key)].roles;
    if (last > first && (roles & kCrosses) == 0 && sentence_ends_between(text, words[last - 1], word)) break;
    const bool whole =
        words[last].match != Match::kPiece || (roles & kTouches) != 0 || !is_letter_at(text, words[last].end) ||
        (last + 1 < words.size() && words[last + 1].begin == words[last].end && plain_word(words[last + 1]));
    if (whole && (roles & (kAllowed | kBlocked)) != 0) longest = {last + 1 - first, (roles & kBlocked) != 0};
    if ((roles & kContinues) == 0) break;
  }
  return longest;
}

void PhraseLists::apply(std::span<const std::string_view> texts, Words& words, std::vector<Hit>& hits) const {
  hits.clear();
  bool must_rewrite = false;
  for (uint32_t text = 0; text < texts.size(); ++text) {
    const std::span<const Word> own = words.of_text(text);
    for (size_t first = 0; first < own.size(); ++first) {
      if (!own[first].known()) continue;
      must_rewrite |= own[first].id >= model_size_;
      const bool followed = first + 1 < own.size() && own[first + 1].known();
      const uint8_t next_places = followed ? places_[own[first + 1].id] : 0;
      if ((places_[own[first].id] & (kAlone | ((next_places & kSecond) != 0 ? kFirst : 0))) == 0) continue;
      const auto [size, blocked] = longest_phrase(texts[text], own, first);
      if (size == 0) continue;
      hits.push_back({text, own[first].begin, own[first + size - 1].end, blocked});
      // A blocked phrase may start inside another one, but not inside an allowed one.
      if (!blocked) first += size - 1;
    }
  }

  if (must_rewrite || !hits.empty()) rewrite(texts, hits, words);
}

// A word that only the lists know is read again, as the model would have read it.
void PhraseLists::rewrite(std::span<const std::string_view> texts, std::span<const Hit> hits, Words& words) const {
  const WordList listed = words.all;
  words.all.clear();
  WordReader reader;
  auto hit = hits.begin();
  for (uint32_t text = 0, place = 0; text < texts.size(); ++text) {
    for (; place < words.text_starts[text + 1]; ++place) {
      const Word& word = listed[place];
      while (hit != hits.end() && (hit->blocked || hit->text < text || (hit->text == text && hit->end <= word.begin)))
        ++hit;
      if (hit != hits.end() && hit->text == text && hit->begin <= word.begin) continue;
      if (word.known() && word.id >= model_size_) {
        reader.read(model_words_, Disguises::kUndo, texts[text].substr(0, word.end), word.begin, word.end, words);
      } else {
        words.all.push_back(word);
      }
    }
    words.text_starts[text + 1] = words.all.size();
  }
}

}  // namespace seemly::text
