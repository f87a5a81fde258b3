#ifndef SEEMLY_TEXT_PHRASE_LISTS_H_
#define SEEMLY_TEXT_PHRASE_LISTS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/lexicon.h"
#include "text/words.h"

namespace seemly::text {

// Allowed and blocked words and phrases. Their words are added to a model's lexicon, so that one pass of the
// tokenizer sees through the same disguises for both, and matching costs a lookup for each word.
class PhraseLists {
 public:
  struct Hit {
    uint32_t text;
    uint32_t begin;  // Bytes.
    uint32_t end;
    bool blocked;
  };

  // Keeps a reference to `model_words`. Throws Error for an entry that cannot be matched, or that is on both lists.
  PhraseLists(const Lexicon& model_words, std::span<const std::string> allowed, std::span<const std::string> blocked);

  // Tokenise with this, undoing disguises.
  const Lexicon& lexicon() const { return lexicon_; }

  // Finds the phrases, the longest first, and removes the allowed ones from `words`. What is left is in terms of
  // the model's own lexicon.
  void apply(std::span<const std::string_view> texts, Words& words, std::vector<Hit>& hits) const;

 private:
  // kCrosses: an entry itself has the end of a sentence before this word, as "Yahoo! Answers" does.
  // kTouches: an entry itself has letters beside this word, which is then a piece of one that is too long.
  enum Role : uint8_t { kAllowed = 1, kBlocked = 2, kContinues = 4, kCrosses = 8, kTouches = 16 };

  // Where in the entries a word is found. Most words of a text are dismissed on this alone.
  enum Place : uint8_t { kAlone = 1, kFirst = 2, kSecond = 4 };

  struct Slot {
    uint64_t key = 0;
    uint8_t roles = 0;
  };

  void find_aliases(const Lexicon& listed_words);
  void add_phrases(const Words& words, std::span<const std::string_view> entries, size_t allowed_count);
  uint64_t extend(uint64_t key, const Word& word) const;
  size_t place_of(uint64_t key) const;
  void rewrite(std::span<const std::string_view> texts, std::span<const Hit> hits, Words& words) const;
  std::pair<size_t, bool> longest_phrase(std::string_view text, std::span<const Word> words, size_t first) const;

  const Lexicon& model_words_;
  uint32_t model_size_;
  Lexicon lexicon_;
  std::vector<uint32_t> meaning_;  // By word: the listed word that it is a spelling of, or itself.
  std::vector<uint8_t> places_;    // By word: its Places.
  std::vector<Slot> slots_;        // Every start of a phrase, by the hash of its words.
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_PHRASE_LISTS_H_
