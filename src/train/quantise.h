// Between the float CNN that is trained and the integer one that a model file holds.
#ifndef SEEMLY_TRAIN_QUANTISE_H_
#define SEEMLY_TRAIN_QUANTISE_H_

#include <span>

#include "engine/shape.h"
#include "model/model_file.h"
#include "train/network.h"

namespace seemly::train {

// The network's encoder is a Convolution. Its filters' ranges are measured on `sample`.
model::ModelFile quantise(Network& network, const Corpus& sample, const model::Info& info,
                          std::span<const float> calibration);

// Sets the network's weights to the file's. The network may have more words and more scores, after the file's own;
// its new words start as unknown ones.
void restore(const model::ModelFile& file, Network& network);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_QUANTISE_H_
