#include "text/lexicon.h"

#include <bit>
#include <limits>

#include "seemly/error.h"

namespace seemly::text {

Lexicon::Lexicon(std::string words, std::span<const int32_t> sensitive) : words_(std::move(words)), offsets_{0} {
  for (size_t end = words_.find('\n'); end != std::string::npos; end = words_.find('\n', end + 1)) {
    offsets_.push_back(end + 1);
  }
  if (offsets_.size() > kAbsent || words_.size() > std::numeric_limits<uint32_t>::max()) {
    throw Error("the vocabulary is over the limit of 16 million words");
  }
  words_.append(kShortWord, '\0');
  sensitive_.resize(size());
  for (const int32_t id : sensitive) {
    if (static_cast<uint32_t>(id) >= size()) throw Error("the model is damaged: it marks a word that it lacks");
    sensitive_[id] = true;
  }
  index_spellings();
  index_sought_words();
}

// Frequent words go in first, so they are found at the first probe.
void Lexicon::index_spellings() {
  slots_.assign(std::bit_ceil(size_t{size()} * 3 / 2 + 2), kAbsent);
  slot_mask_ = slots_.size() - 1;
  for (uint32_t id = 0; id < size(); ++id) {
    const std::string_view spelling = word(id);
    const uint64_t key = spelling.size() <= kShortWord ? hash_padded(spelling.data(), spelling.size()) : hash(spelling);
    size_t place = key & slot_mask_;
    while (slots_[place] != kAbsent) place = (place + 1) & slot_mask_;
    slots_[place] = (key & ~uint64_t{kAbsent}) | id;
  }
}

void Lexicon::index_sought_words() {
  sought_filter_.resize(size_t{1} << kFilterBits);
  for (uint32_t id = 0; id < size(); ++id) {
    if (!sought(id) || word(id).size() > kShortWord) continue;
    uint64_t state = 0;
    for (const char letter : word(id)) state = extend(state, letter);
    sought_filter_[state >> (64 - kFilterBits)] = true;
    sought_by_size_[word(id).size()].push_back(id);
  }
}

std::vector<int32_t> Lexicon::sensitive_ids() const {
  std::vector<int32_t> ids;
  for (uint32_t id = 0; id < size(); ++id) {
    if (sensitive_[id]) ids.push_back(id);
  }
  return ids;
}

std::span<const uint32_t> Lexicon::sought_of_size(size_t size) const {
  return size <= kShortWord ? sought_by_size_[size] : std::span<const uint32_t>();
}

uint64_t Lexicon::hash(std::string_view spelling) {
  uint64_t earlier = 0;
  for (; spelling.size() > kShortWord; spelling.remove_prefix(kShortWord)) {
    earlier = mix(earlier ^ hash_padded(spelling.data(), kShortWord), kMultiplier);
  }
  char padded[kShortWord] = {};
  spelling.copy(padded, kShortWord);
  return earlier ^ hash_padded(padded, spelling.size());
}

}  // namespace seemly::text
