#include "baselines/wordnet.h"

#include <wn.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "seemly/error.h"

namespace seemly::baselines {

// The library keeps its state in globals. Its default handler of messages prints nothing.
std::vector<std::string> synonyms_of(std::string phrase) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (OpenDB == 0 && wninit() != 0) {
    throw Error("WordNet's dictionary was not found; install wordnet-base, or name its folder in WNSEARCHDIR");
  }
  std::vector<std::string> synonyms;
  if (phrase.empty() || phrase.size() >= WORDBUF) return synonyms;
  std::replace(phrase.begin(), phrase.end(), ' ', '_');
  for (int part = NOUN; part <= NUMPARTS; ++part) {
    const std::unique_ptr<Index, decltype(&free_index)> index(index_lookup(phrase.data(), part), free_index);
    for (int sense = 0; index && sense < index->off_cnt; ++sense) {
      const std::unique_ptr<Synset, decltype(&free_synset)> synset(
          read_synset(part, static_cast<long>(index->offset[sense]), phrase.data()), free_synset);
      for (int word = 0; synset && word < synset->wcount; ++word) {
        const std::string_view entry = synset->words[word];
        std::string& synonym = synonyms.emplace_back(entry.substr(0, entry.find('(')));  // As in "galore(ip)".
        std::replace(synonym.begin(), synonym.end(), '_', ' ');
      }
    }
  }
  return synonyms;
}

}  // namespace seemly::baselines
