#include "baselines/corpus.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "baselines/word_scorer.h"

namespace seemly::baselines {

Corpus::Corpus(const dataset::Dataset& data) {
  std::unordered_map<std::string, uint32_t> places;
  std::vector<std::pair<std::string_view, size_t>> counts;
  for (const std::string_view text : data.texts()) {
    const text::Words& words = plain_words(lexicon, {&text, 1});
    WordIds& ids = texts.emplace_back();
    for (const text::Word& word : words.all) {
      const auto [entry, added] = places.try_emplace(std::string(words.unknown_spelling(word)), counts.size());
      if (added) counts.emplace_back(entry->first, 0);
      ++counts[entry->second].second;
      ids.push_back(entry->second);
    }
  }

  WordIds order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return counts[a].second > counts[b].second; });
  WordIds ranks(order.size());
  std::string spellings;
  for (uint32_t rank = 0; rank < order.size(); ++rank) {
    ranks[order[rank]] = rank;
    (spellings += counts[order[rank]].first) += '\n';
  }
  lexicon = text::Lexicon(std::move(spellings));
  for (WordIds& ids : texts) {
    for (uint32_t& id : ids) id = ranks[id];
  }
}

}  // namespace seemly::baselines
