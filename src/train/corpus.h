#ifndef SEEMLY_TRAIN_CORPUS_H_
#define SEEMLY_TRAIN_CORPUS_H_

#include <functional>
#include <span>
#include <vector>

#include "dataset/dataset.h"
#include "text/sentences.h"
#include "text/word_reader.h"

namespace seemly::train {

// Calls `take(first, words)` for the words of each batch of examples, in order.
void tokenize_in_batches(const dataset::Dataset& data, const text::Lexicon& lexicon, text::Disguises disguises,
                         const std::function<void(size_t first, const text::Words& words)>& take);

// How offensive the example's labels call it, from 0 to 1; NaN if none of them can flag a text.
float offensiveness(const model::Outputs& outputs, const dataset::Example& example);

// A dataset as words and windows, cut just as the engine will cut them. Keeps a reference to the dataset.
struct Corpus {
  Corpus(const dataset::Dataset& labelled, const text::Lexicon& lexicon, text::Disguises disguises);

  size_t size() const { return data.size(); }
  std::span<const text::Window> windows_of(size_t example) const {
    return {windows.data() + window_starts[example], windows.data() + window_starts[example + 1]};
  }

  const dataset::Dataset& data;
  text::Words words;
  std::vector<text::Window> windows;
  std::vector<uint32_t> window_starts = {0};
  std::vector<float> word_labels;  // For each word; 0 in an example without spans.
  bool has_spans = false;
};

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_CORPUS_H_
