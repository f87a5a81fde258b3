#ifndef SEEMLY_BASELINES_PHRASE_SET_H_
#define SEEMLY_BASELINES_PHRASE_SET_H_

#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/hash.h"
#include "text/lexicon.h"
#include "text/words.h"

namespace seemly::baselines {

// Words and phrases to be found among a text's words.
class PhraseSet {
 public:
  // One phrase a line, as words of the lexicon with single spaces between them.
  PhraseSet(const text::Lexicon& lexicon, std::string_view lines);

  bool has_word(uint32_t id) const { return id < alone_.size() && alone_[id] != 0; }

  // The number of words in the shortest phrase that `words` open with, or 0.
  size_t match(std::span<const text::Word> words) const {
    if (has_word(words[0].known() ? words[0].id : text::Lexicon::kAbsent)) return 1;
    return words.size() > 1 && openings_[hash_of(opening_of(words[0].id, words[1].id))] ? match_longer(words) : 0;
  }

  // The first phrase anywhere in `words`, or none.
  std::span<const text::Word> find(std::span<const text::Word> words) const {
    for (; !words.empty(); words = words.subspan(1)) {
      if (const size_t size = match(words)) return words.first(size);
    }
    return {};
  }

 private:
  static constexpr int kHashBits = 17;

  struct Phrase {
    uint64_t opening;  // The ids of its first two words.
    std::vector<uint32_t> rest;
  };

  static uint64_t opening_of(uint64_t first, uint64_t second) { return first << 32 | second; }
  static size_t hash_of(uint64_t opening) { return opening * text::kGoldenRatio >> (64 - kHashBits); }
  size_t match_longer(std::span<const text::Word> words) const;

  std::vector<uint8_t> alone_;                    // By word.
  std::vector<Phrase> phrases_;                   // Those of two or more words, by opening and then by length.
  std::bitset<size_t{1} << kHashBits> openings_;  // Rules out nearly every other pair of words.
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_PHRASE_SET_H_
