#ifndef SEEMLY_BASELINES_WORDNET_H_
#define SEEMLY_BASELINES_WORDNET_H_

#include <string>
#include <vector>

namespace seemly::baselines {

// The words and phrases that share any sense with this lower-case one. Throws Error if WordNet is not installed.
std::vector<std::string> synonyms_of(std::string phrase);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_WORDNET_H_
