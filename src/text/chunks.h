#ifndef SEEMLY_TEXT_CHUNKS_H_
#define SEEMLY_TEXT_CHUNKS_H_

#include <cstddef>
#include <cstdint>

namespace seemly::text {

inline constexpr size_t kChunkBlock = 64;

// Lower-cases the ASCII letters of `text` in place, and writes where each run without ASCII white space
// begins and ends to `edges`. Returns the number of runs.
// `size` is a multiple of kChunkBlock, the last byte is a space, and `edges` has room for size + kChunkBlock.
size_t find_chunks(char* text, size_t size, uint32_t* edges);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_CHUNKS_H_
