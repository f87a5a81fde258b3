#ifndef SEEMLY_BASELINES_CORPUS_H_
#define SEEMLY_BASELINES_CORPUS_H_

#include <cstdint>
#include <vector>

#include "dataset/dataset.h"
#include "text/lexicon.h"

namespace seemly::baselines {

using WordIds = std::vector<uint32_t>;

// Training texts as the ids of their words.
struct Corpus {
  explicit Corpus(const dataset::Dataset& data);

  text::Lexicon lexicon;  // Every word that occurs.
  std::vector<WordIds> texts;
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_CORPUS_H_
