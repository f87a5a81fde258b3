// Every system but the CNN needs the trainer's libraries, so they are in a module of their own, seemly._other_systems,
// which is imported only for a model of theirs. Its attribute `make_scorer` is a capsule of this function.
#ifndef SEEMLY_BINDING_OTHER_SYSTEMS_H_
#define SEEMLY_BINDING_OTHER_SYSTEMS_H_

#include <memory>

#include "classify/scorer.h"

namespace seemly::binding {

using MakeScorer = std::shared_ptr<const Scorer> (*)(const model::ModelFile&);

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_OTHER_SYSTEMS_H_
