#ifndef SEEMLY_BASELINES_CONSTANT_H_
#define SEEMLY_BASELINES_CONSTANT_H_

#include <memory>

#include "classify/scorer.h"

namespace seemly::baselines {

// The system "all-off" calls every text offensive, and "all-not" none.
model::ModelFile make_constant(bool offensive);
std::shared_ptr<const Scorer> load_constant(model::ModelFile file);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_CONSTANT_H_
