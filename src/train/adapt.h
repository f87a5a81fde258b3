#ifndef SEEMLY_TRAIN_ADAPT_H_
#define SEEMLY_TRAIN_ADAPT_H_

#include "model/model_file.h"
#include "train/fit.h"

namespace seemly::train {

// Gentle on the layers, which hold what the model knows of all words, and free with the word vectors, where a
// community's own usage belongs.
inline const Schedule kAdaptingSchedule{
    .epochs = 6, .patience = 0, .rate = 0.0001F, .vector_rate = 0.1F, .balance_classes = false};

// Fine-tunes a CNN on a community's own labels. Their new words join the vocabulary, labels that the model lacks
// become new scores, and the scores that they leave out learn from the original model's on the same texts.
// The model's thresholds stay; `development` only sets those of new scores.
model::ModelFile adapt(const model::ModelFile& original, const dataset::Dataset& training,
                       const dataset::Dataset& development, const Schedule& schedule, uint64_t seed,
                       const Progress& progress = {});

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_ADAPT_H_
