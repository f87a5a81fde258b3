#include "text/lexicon.h"

#include <atomic>
#include <limits>

#include "seemly/error.h"
#include "text/characters.h"

namespace seemly::text {

Lexicon::Lexicon(std::string words, std::span<const int32_t> sensitive)
    : words_(std::move(words)), offsets_(std::count(words_.begin(), words_.end(), '\n') + 2) {
  static std::atomic<uint64_t> made = 0;
  identity_ = ++made;
  if (offsets_.size() > kAbsent || words_.size() > std::numeric_limits<uint32_t>::max()) {
    throw Error("the vocabulary is over the limit of 16 million words");
  }
  // Without a branch for each word, as this is part of every start-up.
  uint32_t* next = &offsets_[1];
  for (uint32_t i = 0; i < words_.size(); ++i) {
    *next = i + 1;
    next += words_[i] == '\n' ? 1 : 0;
  }
  offsets_.pop_back();
  words_.append(kShortWord, '\0');

  sensitive_.resize(size());
  for (const int32_t id : sensitive) {
    if (static_cast<uint32_t>(id) >= size()) throw Error("the model is damaged: it marks a word that it lacks");
    sensitive_[id] = true;
  }
  index_ = HashIndex(size());
  const size_t most_sought = std::min<size_t>(size(), kEverydayWords + sensitive.size());
  sought_index_ = HashIndex(most_sought);
  sought_filter_.resize(std::bit_ceil(most_sought / 8 + 2));  // At least 8 bits for each.
  filter_shift_ = 64 - std::countr_zero(sought_filter_.size());
  commonest_.resize(kAscii * kAscii, kCommonestWords);
  packed_.resize(packed_place(true, kShortWord, 'z') + 1);
  for (uint32_t id = 0; id < size(); ++id) {
    const std::string_view spelling = word(id);
    index_.add(spelling.size() <= kShortWord ? hash_padded(spelling.data(), spelling.size()) : hash(spelling), id);
    if (sought(id) && spelling.size() <= kShortWord) add_sought(id);
  }
}

void Lexicon::add_sought(uint32_t id) {
  const std::string_view spelling = word(id);

  uint64_t state = 0;
  bool letters_only = true;
  for (const char letter : spelling) {
    state = extend(state, letter);
    letters_only &= is_lower(letter);
  }
  sought_index_.add(state, id);
  sought_filter_[state >> filter_shift_] |= uint64_t{1} << Filter::first_bit(state) | uint64_t{1}
                                                                                          << Filter::second_bit(state);
  if (id < kCommonestWords && !spelling.empty() && spelling.size() <= 2 && std::ranges::all_of(spelling, is_ascii)) {
    uint8_t& common = commonest_[spelling[0] * kAscii + (spelling.size() == 2 ? spelling[1] : 0)];
    common = std::min<uint32_t>(common, id);
  }
  if (!letters_only || spelling.empty()) return;
  packed_[packed_place(sensitive_[id], spelling.size(), spelling[0])].push_back(
      {{load<uint64_t>(spelling.data()), load<uint64_t>(spelling.data() + 8)}, id});
}

std::vector<int32_t> Lexicon::sensitive_ids() const {
  std::vector<int32_t> ids;
  for (uint32_t id = 0; id < size(); ++id) {
    if (sensitive_[id]) ids.push_back(id);
  }
  return ids;
}

}  // namespace seemly::text
