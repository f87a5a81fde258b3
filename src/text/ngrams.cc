#include "text/ngrams.h"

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
  uint32_t characters[Words::kLongestSpelling + 2] = {'<'};
  size_t count = 1;
  for (const char byte : spelling.substr(0, Words::kLongestSpelling)) {
    count += is_continuation(byte) ? 0 : 1;
    characters[count - 1] = characters[count - 1] << 8 | static_cast<uint8_t>(byte);
  }
  characters[count++] = '>';

  for (size_t first = 0; first + kShortest <= count; ++first) {
    uint64_t hash = 0;
    for (size_t size = 1; size <= kLongest && first + size <= count; ++size) {
      hash = (hash + characters[first + size - 1]) * kMultiplier;
      if (size >= kShortest) buckets.push_back((hash >> 32) * bucket_count >> 32);
    }
  }
}

}  // namespace seemly::text
