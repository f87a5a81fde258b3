#ifndef SEEMLY_TRAIN_STARTING_VECTORS_H_
#define SEEMLY_TRAIN_STARTING_VECTORS_H_

#include <filesystem>

#include "base/random.h"
#include "dataset/dataset.h"
#include "text/word_reader.h"
#include "train/matrix.h"

namespace seemly::train {

struct VectorOptions {
  std::filesystem::path file = {};  // Of pretrained vectors; without one they start at random.
  size_t dimensions = 64;           // A file with more is reduced to its principal components.
  size_t most_words = 50000;        // The file's frequent words fill what the data leaves of this.
  bool multichannel = false;        // Kim's variant: a frozen copy of each vector before the one that is tuned.
};

// A vocabulary, and the vectors that its words and the kinds of unknown word start from.
struct StartingVectors {
  text::Lexicon lexicon;
  Matrix vectors;
  size_t frozen = 0;      // Leading dimensions.
  size_t pretrained = 0;  // Words that the file had.
};

StartingVectors starting_vectors(const dataset::Dataset& data, text::Disguises disguises, const VectorOptions& options,
                                 Random& random);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_STARTING_VECTORS_H_
