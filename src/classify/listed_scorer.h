#ifndef SEEMLY_CLASSIFY_LISTED_SCORER_H_
#define SEEMLY_CLASSIFY_LISTED_SCORER_H_

#include <memory>

#include "classify/scorer.h"
#include "seemly/policy.h"

namespace seemly {

// The scorer under the policy's allowed and blocked lists.
std::shared_ptr<const Scorer> with_lists(std::shared_ptr<const Scorer> scorer, const Policy& policy);

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_LISTED_SCORER_H_
