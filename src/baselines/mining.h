#ifndef SEEMLY_BASELINES_MINING_H_
#define SEEMLY_BASELINES_MINING_H_

#include <set>
#include <string>

#include "baselines/corpus.h"

namespace seemly::baselines {

// Each is folded words with single spaces between them.
using Phrases = std::set<std::string>;

// The expressions of up to `longest` words that go with one answer to a yes/no head. One qualifies when it is in
// five texts or more, the other answer is at most half as common there as overall, and that lead is two standard
// errors or more. An expression that holds a shorter one that qualifies is left out.
Phrases mine_expressions(const dataset::Dataset& data, const Corpus& corpus, const model::Head& head, bool answer,
                         size_t longest);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_MINING_H_
