#include "baselines/phrase_set.h"

#include <algorithm>

#include "seemly/error.h"

namespace seemly::baselines {
namespace {

std::string_view take_until(std::string_view& text, char delimiter) {
  const std::string_view part = text.substr(0, text.find(delimiter));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

}  // namespace

PhraseSet::PhraseSet(const text::Lexicon& lexicon, std::string_view lines) : alone_(lexicon.size()) {
  while (!lines.empty()) {
    std::vector<uint32_t> ids;
    for (std::string_view line = take_until(lines, '\n'); !line.empty();) {
      ids.push_back(lexicon.find(take_until(line, ' ')));
      if (ids.back() == text::Lexicon::kAbsent) throw Error("the model is damaged: a rule uses a word that it lacks");
    }
    if (ids.size() == 1) alone_[ids[0]] = 1;
    if (ids.size() < 2) continue;
    openings_[hash_of(opening_of(ids[0], ids[1]))] = true;
    phrases_.push_back({opening_of(ids[0], ids[1]), {ids.begin() + 2, ids.end()}});
  }
  std::sort(phrases_.begin(), phrases_.end(), [](const Phrase& a, const Phrase& b) {
    return a.opening != b.opening ? a.opening < b.opening : a.rest.size() < b.rest.size();
  });
}

size_t PhraseSet::match_longer(std::span<const text::Word> words) const {
  if (!words[0].known() || !words[1].known()) return 0;
  const uint64_t opening = opening_of(words[0].id, words[1].id);
  const auto same = [](uint32_t id, const text::Word& word) { return word.known() && word.id == id; };
  auto phrase =
      std::partition_point(phrases_.begin(), phrases_.end(), [&](const Phrase& p) { return p.opening < opening; });
  for (; phrase != phrases_.end() && phrase->opening == opening; ++phrase) {
    const size_t size = phrase->rest.size() + 2;
    if (size <= words.size() && std::equal(phrase->rest.begin(), phrase->rest.end(), words.begin() + 2, same))
      return size;
  }
  return 0;
}

}  // namespace seemly::baselines
