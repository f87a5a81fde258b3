#ifndef SEEMLY_BASELINES_PHRASE_SET_H_
#define SEEMLY_BASELINES_PHRASE_SET_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/lexicon.h"
#include "text/words.h"

namespace seemly::baselines {

// Words and phrases to be found among a text's words.
class PhraseSet {
 public:
  // One phrase a line, as words of the lexicon with single spaces between them.
  PhraseSet(const text::Lexicon& lexicon, std::string_view lines);

  bool has_word(uint32_t id) const { return id < roles_.size() && (roles_[id] & kAlone) != 0; }

  // The number of words in the shortest phrase that `words` open with, or 0.
  size_t match(std::span<const text::Word> words) const {
    if (plays(words[0], kAlone)) return 1;
    return words.size() > 1 && plays(words[0], kFirst) && plays(words[1], kSecond) ? match_longer(words) : 0;
  }

  // The first phrase anywhere in `words`, or none.
  std::span<const text::Word> find(std::span<const text::Word> words) const {
    for (; !words.empty(); words = words.subspan(1)) {
      if (const size_t size = match(words)) return words.first(size);
    }
    return {};
  }

 private:
  enum Role : uint8_t { kAlone = 1, kFirst = 2, kSecond = 4 };

  struct Phrase {
    uint64_t opening;  // The ids of its first two words.
    std::vector<uint32_t> rest;
  };

  bool plays(const text::Word& word, Role role) const { return word.known() && (roles_[word.id] & role) != 0; }
  size_t match_longer(std::span<const text::Word> words) const;

  std::vector<uint8_t> roles_;   // By word.
  std::vector<Phrase> phrases_;  // Those of two or more words, by opening and then by length.
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_PHRASE_SET_H_
