#include "text/segmentation.h"

#include <algorithm>
#include <bit>

#include "text/characters.h"

namespace seemly::text {
namespace {

constexpr float kBitsForEachWord = 3.5F;  // Zipf's law: the word of rank r has a probability near 0.09 / r.
constexpr float kBitsForStrayLetter = 10;
constexpr float kBitsForStrayDigit = 2;
// Nearly every one or two letters are some word, so only the most frequent of them may be pieces.
constexpr uint32_t kShortPieceRank = 200;
constexpr uint32_t kWorstRank = 8000;

// A piecewise-linear logarithm, as the maths library's last digit differs between platforms.
float rough_log2(uint32_t value) {
  return static_cast<float>(std::bit_cast<int32_t>(static_cast<float>(value))) * 0x1p-23F - 127;
}

}  // namespace

std::span<const Segmenter::Piece> Segmenter::split(const Lexicon& lexicon, std::string_view letters,
                                                   float bits_per_letter) {
  const float budget = bits_per_letter * static_cast<float>(letters.size());
  cheapest_.assign(letters.size() + 1, {budget, 0, Lexicon::kAbsent});
  cheapest_[0].bits = 0;
  const auto offer = [&](size_t end, const Step& step) {
    if (step.bits < cheapest_[end].bits) cheapest_[end] = step;
  };

  for (uint32_t begin = 0; begin < letters.size(); ++begin) {
    const float spent = cheapest_[begin].bits;
    if (spent >= budget) continue;
    const float stray = is_lower(letters[begin]) ? kBitsForStrayLetter : kBitsForStrayDigit;
    offer(begin + 1, {spent + stray, begin, Lexicon::kAbsent});

    const size_t longest = std::min(letters.size() - begin, Lexicon::kShortWord);
    uint32_t sizes = 0;
    uint64_t state = 0;
    for (size_t size = 1; size <= longest; ++size) {
      state = Lexicon::extend(state, letters[begin + size - 1]);
      sizes |= uint32_t{lexicon.might_be_sought(state)} << size;
    }
    for (; sizes != 0; sizes &= sizes - 1) {
      const size_t size = std::countr_zero(sizes);
      const uint32_t id = lexicon.find(letters.substr(begin, size));
      if (!lexicon.sought(id) || (size <= 2 && id >= kShortPieceRank)) continue;
      const uint32_t rank = lexicon.sensitive(id) ? std::min(id, kWorstRank) : id;
      offer(begin + size, {spent + kBitsForEachWord + rough_log2(rank + 5), begin, id});
    }
  }

  pieces_.clear();
  if (cheapest_.back().bits >= budget) return {};
  for (uint32_t end = letters.size(); end > 0; end = cheapest_[end].begin) {
    if (cheapest_[end].id != Lexicon::kAbsent) pieces_.push_back({cheapest_[end].begin, end, cheapest_[end].id});
  }
  std::reverse(pieces_.begin(), pieces_.end());
  return pieces_;
}

}  // namespace seemly::text
