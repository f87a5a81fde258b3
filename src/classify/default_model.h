#ifndef SEEMLY_CLASSIFY_DEFAULT_MODEL_H_
#define SEEMLY_CLASSIFY_DEFAULT_MODEL_H_

#include <memory>

#include "classify/scorer.h"
#include "model/model_file.h"

namespace seemly {

// The model that is built into the program.
model::ModelFile default_model();

// Its scorer, made once, so that all its Classifiers share the folded rows.
std::shared_ptr<const Scorer> default_scorer();

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_DEFAULT_MODEL_H_
