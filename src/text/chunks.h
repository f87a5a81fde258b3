#ifndef SEEMLY_TEXT_CHUNKS_H_
#define SEEMLY_TEXT_CHUNKS_H_

#include <cstddef>
#include <cstdint>

namespace seemly::text {

inline constexpr size_t kChunkBlock = 64;
inline constexpr size_t kMostClosers = 3;

// Lower-cases the ASCII letters of `text` in place, and writes where each chunk begins and ends to `edges`.
// A chunk is a run without ASCII white space, less one of ("# at its start and up to kMostClosers of .,!?:;") at
// its end. Returns the number of chunks.
// `size` is a multiple of kChunkBlock and the last byte is a space. One more block of `text` is read and changed,
// and `edges` has room for size + kChunkBlock.
size_t find_chunks(char* text, size_t size, uint32_t* edges);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_CHUNKS_H_
