#include "text/ngrams.h"

#include <algorithm>

#include "text/characters.h"
#include "text/words.h"

namespace seemly::text {

bool has_ngrams(std::string_view spelling) { return count_code_points(spelling) > 1; }

void add_ngram_buckets(std::string_view spelling, uint32_t bucket_count, std::vector<uint32_t>& buckets) {
  if (bucket_count == 0 || !has_ngrams(spelling)) return;
  constexpr size_t kShortest = 3;
  constexpr size_t kLongest = 5;
  constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;

  // Each character as one number.
  uint32_t characters[Words::kLongestSpelling + 2 + kLongest - kShortest] = {'<'};
  size_t count = 1;
  for (const char byte : spelling.substr(0, Words::kLongestSpelling)) {
    count += is_continuation(byte) ? 0 : 1;
    characters[count - 1] = characters[count - 1] << 8 | static_cast<uint8_t>(byte);
  }
  characters[count++] = '>';

  // Runs that pass the end are written too, and then dropped, which saves branches that the CPU cannot predict.
  uint32_t found[std::size(characters) * (kLongest - kShortest + 1)];
  uint32_t* next = found;
  for (size_t first = 0; first + kShortest <= count; ++first) {
    uint64_t hash = 0;
#pragma GCC unroll 5
    for (size_t size = 1; size <= kLongest; ++size) {
      hash = (hash + characters[first + size - 1]) * kMultiplier;
      if (size >= kShortest) next[size - kShortest] = (hash >> 32) * bucket_count >> 32;
    }
    next += std::min(count - first, kLongest) - kShortest + 1;
  }
  buckets.insert(buckets.end(), found, next);
}

}  // namespace seemly::text
