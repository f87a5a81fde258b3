#ifndef SEEMLY_TEXT_NGRAMS_H_
#define SEEMLY_TEXT_NGRAMS_H_

#include <cstdint>
#include <string_view>
#include <vector>

namespace seemly::text {

// A lone character has none. Its only run would say nothing about it, and might share a bucket with part of a rude
// word.
bool has_ngrams(std::string_view spelling);

// Appends a bucket for each run of three to five characters in "<spelling>". Models store vectors by bucket,
// so this hash is part of the file format.
void add_ngram_buckets(std::string_view spelling, uint32_t bucket_count, std::vector<uint32_t>& buckets);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_NGRAMS_H_
