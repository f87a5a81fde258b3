#include "baselines/word_scorer.h"

#include "text/tokenizer.h"

namespace seemly::baselines {

const text::Words& plain_words(const text::Lexicon& lexicon, std::span<const std::string_view> texts) {
  thread_local text::Tokenizer tokenizer;
  thread_local text::Words words;
  tokenizer.tokenize(lexicon, text::Disguises::kKeep, texts, words);
  return words;
}

}  // namespace seemly::baselines
