#ifndef SEEMLY_SYSTEMS_LOAD_H_
#define SEEMLY_SYSTEMS_LOAD_H_

#include <memory>
#include <string>

#include "classify/scorer.h"

namespace seemly::systems {

// Stands for the embedded model wherever a model's path is asked for.
inline constexpr std::string_view kDefaultModel = "default";

model::ModelFile open_model(const std::string& path);

// The scorer of whichever system the file holds.
std::shared_ptr<const Scorer> make_scorer(const model::ModelFile& file);

}  // namespace seemly::systems

#endif  // SEEMLY_SYSTEMS_LOAD_H_
