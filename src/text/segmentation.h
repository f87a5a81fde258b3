#ifndef SEEMLY_TEXT_SEGMENTATION_H_
#define SEEMLY_TEXT_SEGMENTATION_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/lexicon.h"

namespace seemly::text {

// Splits words that were run together. The likeliest split under Zipf's law wins, and it is accepted only if it
// spells the letters in few enough bits. "youareanidiot" takes 3 bits a letter, while the splits that can be forced
// on a surname or a foreign word take 4 or more.
class Segmenter {
 public:
  struct Piece {
    uint32_t begin;
    uint32_t end;
    uint32_t id;
  };

  // Returns no pieces if the split is too dear. Letters that fit no word are left out, at a high price.
  std::span<const Piece> split(const Lexicon& lexicon, std::string_view letters, float bits_per_letter);

 private:
  static constexpr size_t kLongestPiece = 13;
  static constexpr size_t kPlacesAtOnce = 32;

  void find_candidates(const Lexicon& lexicon, size_t first, size_t places, size_t rest);
  void offer_steps_from(const Lexicon& lexicon, size_t begin);
  bool trace_back(const Lexicon& lexicon, std::string_view letters);

  std::vector<uint64_t> cheapest_;  // The last step of the cheapest way to each position.
  // The strings of three letters or more that may be words, for each of some places.
  std::array<uint64_t, kPlacesAtOnce * kLongestPiece> states_{};
  std::array<uint8_t, kPlacesAtOnce * kLongestPiece> sizes_{};
  std::array<uint32_t, kPlacesAtOnce + 1> starts_{};
  std::vector<Piece> pieces_;
  std::string padded_;
};

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_SEGMENTATION_H_
