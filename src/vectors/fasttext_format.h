// fastText's .bin format. libfasttext would hold the whole matrix, 7 GB for the published vectors, and loops for
// ever on a file cut short, so the format is streamed here and the tests compare the result with the library's.

#ifndef SEEMLY_VECTORS_FASTTEXT_FORMAT_H_
#define SEEMLY_VECTORS_FASTTEXT_FORMAT_H_

#include "vectors/cursor.h"
#include "vectors/word_vectors.h"

namespace seemly::vectors {

bool is_fasttext_model(Cursor& cursor);

size_t read_fasttext_model(Cursor& cursor, const Wanted& wanted, const Take& take,
                           std::span<const std::string_view> vocabulary);

}  // namespace seemly::vectors

#endif  // SEEMLY_VECTORS_FASTTEXT_FORMAT_H_
