// How the layers above put a Classifier over any system, and look behind one. The public API has neither.
#ifndef SEEMLY_CLASSIFY_ANY_SCORER_H_
#define SEEMLY_CLASSIFY_ANY_SCORER_H_

#include <memory>

#include "classify/scorer.h"
#include "seemly/classifier.h"

namespace seemly {

Classifier classifier_of(std::shared_ptr<const Scorer> scorer, const Policy& policy = {});

// The scorer under the policy's allowed and blocked lists. It lasts as long as the classifier.
const Scorer& scorer_of(const Classifier& classifier);

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_ANY_SCORER_H_
