#include "text/segmentation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "text/characters.h"

namespace seemly::text {
namespace {

constexpr float kBitsForEachWord = 3.5F;  // Zipf's law: the word of rank r has a probability near 0.09 / r.
constexpr float kBitsForStrayLetter = 10;
constexpr float kBitsForStrayDigit = 2;
// What the rest of the letters must cost at the very least. Most splits can be given up on it.
constexpr float kCheapestWord = 5;
constexpr float kCheapestLetter = 1;
constexpr size_t kUsualPiece = 7;
constexpr uint32_t kLongestByChance = 4;
constexpr uint32_t kWorstSensitiveRank = 8000;

// A piecewise-linear logarithm, as the maths library's last digit differs between platforms.
constexpr float rough_log2(uint32_t value) {
  return static_cast<float>(std::bit_cast<int32_t>(static_cast<float>(value))) * 0x1p-23F - 127;
}

constexpr float bits_for_rank(uint32_t rank) { return rough_log2(rank + 5); }

constexpr auto kBitsForCommonest = [] {
  std::array<float, Lexicon::kCommonestWords + 1> bits{};
  for (uint32_t id = 0; id < bits.size(); ++id) bits[id] = bits_for_rank(id);
  bits.back() = std::numeric_limits<float>::infinity();
  return bits;
}();

// A step is one number, so that the cheaper of two is chosen without a branch. From the top: the bits spent so
// far, then what breaks a tie (the longer piece, and a stray letter before a word), then the word.
uint64_t step(float bits, size_t size, uint32_t id) {
  return uint64_t{std::bit_cast<uint32_t>(bits)} << 32 | (15 - size) << 25 | uint32_t{id != Lexicon::kAbsent} << 24 |
         id;
}
float bits_of(uint64_t step) { return std::bit_cast<float>(static_cast<uint32_t>(step >> 32)); }
uint32_t size_of(uint64_t step) { return 15 - (step >> 25 & 15); }
uint32_t id_of(uint64_t step) { return step & Lexicon::kAbsent; }

}  // namespace

// Without a branch, and well ahead of the lookups, which would each wait for memory.
void Segmenter::find_candidates(const Lexicon& lexicon, size_t first, size_t places, size_t rest) {
  const Lexicon::Filter filter = lexicon.sought_filter();
  size_t count = 0;
  for (size_t place = 0; place < places; ++place) {
    const char* letters = &padded_[first + place];
    uint64_t state = Lexicon::extend(Lexicon::extend(0, letters[0]), letters[1]);
#pragma GCC unroll 16
    for (size_t size = 3; size <= kLongestPiece; ++size) {
      // Trying a few sizes too many costs less than a loop whose end the CPU cannot predict.
      if (size == kUsualPiece + 1 && rest - place <= kUsualPiece) break;
      states_[count] = state = Lexicon::extend(state, letters[size - 1]);
      sizes_[count] = size;
      count += filter.passes(state);
    }
    starts_[place + 1] = count;
  }
  const HashIndex::View index = lexicon.sought_index().view();
  for (size_t i = 0; i < count; ++i) index.prefetch(states_[i]);
}

inline void Segmenter::offer_steps_from(const Lexicon& lexicon, size_t begin) {
  const char* letters = &padded_[begin];
  uint64_t* cheapest = &cheapest_[begin];
  const float spent = bits_of(*cheapest);
  const auto offer = [&](size_t size, uint32_t id, float bits) {
    cheapest[size] = std::min(cheapest[size], step(spent + kBitsForEachWord + bits, size, id));
  };
  const float stray = is_lower(letters[0]) ? kBitsForStrayLetter : kBitsForStrayDigit;
  cheapest[1] = std::min(cheapest[1], step(spent + stray, 1, Lexicon::kAbsent));
  // Nearly every one or two letters are some word, so only the most frequent of them may be pieces.
  const uint32_t one = lexicon.find_commonest(letters[0], 0);
  const uint32_t two = lexicon.find_commonest(letters[0], letters[1]);
  offer(1, one, kBitsForCommonest[one]);
  offer(2, two, kBitsForCommonest[two]);
  for (size_t i = starts_[begin % kPlacesAtOnce]; i < starts_[begin % kPlacesAtOnce + 1]; ++i) {
    const uint32_t id = lexicon.sought_index().find(states_[i]);
    if (id != Lexicon::kAbsent)
      offer(sizes_[i], id, bits_for_rank(std::min(id, lexicon.sensitive(id) ? kWorstSensitiveRank : id)));
  }
}

// Returns whether the pieces are to be believed.
bool Segmenter::trace_back(const Lexicon& lexicon, std::string_view letters) {
  pieces_.clear();
  bool stray_letters = false;
  bool short_rude_word = false;
  for (uint32_t end = letters.size(); end > 0; end -= size_of(cheapest_[end])) {
    const uint32_t size = size_of(cheapest_[end]);
    const uint32_t id = id_of(cheapest_[end]);
    if (id == Lexicon::kAbsent) {
      stray_letters |= is_lower(letters[end - size]);
    } else {
      short_rude_word |= (size <= kLongestByChance) & lexicon.sensitive(id);
      pieces_.push_back({end - size, end, id});
    }
  }
  std::reverse(pieces_.begin(), pieces_.end());
  // In a word's worth of letters that do not all make words, a short rude one is most likely there by chance.
  return !(stray_letters && short_rude_word && letters.size() <= kShortWord);
}

std::span<const Segmenter::Piece> Segmenter::split(const Lexicon& lexicon, std::string_view letters,
                                                   float bits_per_letter) {
  const float budget = bits_per_letter * static_cast<float>(letters.size());
  cheapest_.assign(letters.size() + kLongestPiece, uint64_t{std::bit_cast<uint32_t>(budget)} << 32);
  cheapest_[0] = 0;
  padded_.assign(letters).append(kShortWord, ' ');
  for (size_t begin = 0; begin < letters.size(); ++begin) {
    const size_t rest = letters.size() - begin;
    if (begin % kPlacesAtOnce == 0) find_candidates(lexicon, begin, std::min(rest, kPlacesAtOnce), rest);
    const float at_least = is_lower(letters[begin]) ? kCheapestWord + kCheapestLetter * static_cast<float>(rest) : 0;
    if (bits_of(cheapest_[begin]) + at_least < budget) offer_steps_from(lexicon, begin);
  }
  if (bits_of(cheapest_[letters.size()]) >= budget || !trace_back(lexicon, letters)) return {};
  return pieces_;
}

}  // namespace seemly::text
