#ifndef SEEMLY_TEXT_CHUNKS_H_
#define SEEMLY_TEXT_CHUNKS_H_

#include <cstddef>
#include <cstdint>

namespace seemly::text {

inline constexpr size_t kChunkBlock = 64;
inline constexpr size_t kMostClosers = 3;

// Writes `text` with its ASCII letters in lower case to `lowered`, and where each chunk begins and ends to `edges`.
// A chunk is a run without ASCII white space, less one of ("# at its start and up to kMostClosers of .,!?:;") at
// its end. Returns the number of chunks.
// `size` is a multiple of kChunkBlock and the last byte is a space. One more block of `text` is read, and both
// `lowered` and `edges` have room for size + kChunkBlock.
size_t find_chunks(const char* text, size_t size, char* lowered, uint32_t* edges);

}  // namespace seemly::text

#endif  // SEEMLY_TEXT_CHUNKS_H_
