#ifndef SEEMLY_TRAIN_VOCABULARY_H_
#define SEEMLY_TRAIN_VOCABULARY_H_

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dataset/dataset.h"
#include "text/word_reader.h"

namespace seemly::train {

// Gathers the words that a model might know, and chooses among them.
class VocabularyBuilder {
 public:
  VocabularyBuilder(const dataset::Dataset& data, text::Disguises disguises);

  // Those of the data, in the order in which they were first met.
  std::vector<std::string_view> counted_words() const;
  bool counted(const std::string& spelling) const;

  // Adds the next word of a file of vectors, which lists frequent words first.
  void add_pretrained(const std::string& spelling);

  // At most `most` words: those of `kept`, with their ids, and then the most frequent of the rest.
  text::Lexicon build(size_t most, const text::Lexicon& kept = text::Lexicon()) const;

 private:
  struct Entry {
    std::string spelling;
    uint32_t texts = 0;  // That have it.
    uint32_t last_text = 0;
    uint32_t labelled_texts = 0;
    double offensive_texts = 0;
    uint32_t pretrained_rank = 0;  // From 1; 0 for none.
  };

  Entry& entry_for(std::string_view spelling);
  text::Lexicon lexicon_of(const std::vector<const Entry*>& entries, const text::Lexicon& kept) const;
  bool sensitive(const Entry& entry) const;

  text::Disguises disguises_;
  std::vector<Entry> entries_;
  std::unordered_map<uint64_t, uint32_t> places_;  // By the lexicon's hash.
  double total_ = 0;
  double offensive_share_ = 0;
  uint32_t pretrained_ = 0;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_VOCABULARY_H_
