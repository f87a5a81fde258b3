#include "text/segmentation.h"

#include <algorithm>
#include <bit>

#include "text/characters.h"

namespace seemly::text {
namespace {

constexpr float kBitsForEachWord = 3.5F;  // Zipf's law: the word of rank r has a probability near 0.09 / r.
constexpr float kBitsForStrayLetter = 10;
constexpr float kBitsForStrayDigit = 2;
// What the rest of the letters must cost at the very least. Most splits can be given up on it.
constexpr float kCheapestWord = 5;
constexpr float kCheapestLetter = 1;
constexpr size_t kLongestPiece = 13;
constexpr uint32_t kLongestByChance = 4;
// Nearly every one or two letters are some word, so only the most frequent of them may be pieces.
constexpr uint32_t kShortPieceRank = 200;
constexpr uint32_t kWorstSensitiveRank = 8000;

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
  padded_.assign(letters).append(kShortWord, ' ');
  const auto offer = [&](size_t end, const Step& step) {
    if (step.bits < cheapest_[end].bits) cheapest_[end] = step;
  };

  for (uint32_t begin = 0; begin < letters.size(); ++begin) {
    const float spent = cheapest_[begin].bits;
    const auto rest = static_cast<float>(letters.size() - begin);
    if (spent + (is_lower(letters[begin]) ? kCheapestWord + kCheapestLetter * rest : 0) >= budget) continue;
    const float stray = is_lower(letters[begin]) ? kBitsForStrayLetter : kBitsForStrayDigit;
    offer(begin + 1, {spent + stray, begin, Lexicon::kAbsent});

    const size_t longest = std::min(letters.size() - begin, kLongestPiece);
    uint32_t sizes = 0;
    uint64_t state = 0;
    for (size_t size = 1; size <= longest; ++size) {
      state = Lexicon::extend(state, letters[begin + size - 1]);
      sizes |= uint32_t{lexicon.might_be_sought(state)} << size;
    }
    for (; sizes != 0; sizes &= sizes - 1) {
      const size_t size = std::countr_zero(sizes);
      const uint32_t id = lexicon.find_sought(hash_padded(&padded_[begin], size));
      if (id == Lexicon::kAbsent || (size <= 2 && id >= kShortPieceRank)) continue;
      const uint32_t rank = id > kWorstSensitiveRank && lexicon.sensitive(id) ? kWorstSensitiveRank : id;
      offer(begin + size, {spent + kBitsForEachWord + rough_log2(rank + 5), begin, id});
    }
  }

  pieces_.clear();
  if (cheapest_.back().bits >= budget) return {};
  bool stray_letters = false;
  bool short_rude_word = false;
  for (uint32_t end = letters.size(); end > 0; end = cheapest_[end].begin) {
    const Step& step = cheapest_[end];
    if (step.id == Lexicon::kAbsent) {
      stray_letters |= is_lower(letters[step.begin]);
    } else {
      short_rude_word |= end - step.begin <= kLongestByChance && lexicon.sensitive(step.id);
      pieces_.push_back({step.begin, end, step.id});
    }
  }
  // In a word's worth of letters that do not all make words, a short rude one is most likely there by chance.
  if (stray_letters && short_rude_word && letters.size() <= kShortWord) return {};
  std::reverse(pieces_.begin(), pieces_.end());
  return pieces_;
}

}  // namespace seemly::text
