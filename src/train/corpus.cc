#include "train/corpus.h"

#include <algorithm>
#include <cmath>

#include "text/tokenizer.h"

namespace seemly::train {
namespace {

float label_of(const text::Word& word, std::span<const Span> spans) {
  float label = 0;
  for (const Span& span : spans) {
    if (span.begin < word.end && word.begin < span.end) label = std::max(label, span.score);
  }
  return label;
}

}  // namespace

void tokenize_in_batches(const dataset::Dataset& data, const text::Lexicon& lexicon, text::Disguises disguises,
                         const std::function<void(size_t, const text::Words&)>& take) {
  constexpr size_t kBatch = 16;
  const std::vector<std::string_view> texts = data.texts();
  text::Tokenizer tokenizer;
  text::Words words;
  for (size_t first = 0; first < texts.size(); first += kBatch) {
    tokenizer.tokenize(lexicon, disguises, std::span(texts).subspan(first, std::min(kBatch, texts.size() - first)),
                       words);
    take(first, words);
  }
}

float offensiveness(const model::Outputs& outputs, const dataset::Example& example) {
  float highest = NAN;
  for (size_t score = 0; score < outputs.scores.size(); ++score) {
    if (outputs.scores[score].flags) highest = std::fmax(highest, example.labels[score]);
  }
  return highest;
}

Corpus::Corpus(const dataset::Dataset& labelled, const text::Lexicon& lexicon, text::Disguises disguises)
    : data(labelled) {
  words.text_starts = {0};
  tokenize_in_batches(data, lexicon, disguises, [&](size_t first, const text::Words& batch) {
    for (size_t i = 0; i + 1 < batch.text_starts.size(); ++i) {
      const dataset::Example& example = data.examples[first + i];
      has_spans |= example.spans.has_value();
      text::add_windows(example.text, batch.of_text(i), /*whole=*/true, words.all.size(), windows);
      window_starts.push_back(windows.size());
      for (text::Word word : batch.of_text(i)) {
        if (!word.known()) word.id = words.add_spelling(batch.unknown_spelling(word));
        words.all.push_back(word);
        word_labels.push_back(example.spans ? label_of(word, *example.spans) : 0);
      }
      words.text_starts.push_back(words.all.size());
    }
  });
}

}  // namespace seemly::train
