#ifndef SEEMLY_VECTORS_CURSOR_H_
#define SEEMLY_VECTORS_CURSOR_H_

#include <cstring>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "records/source.h"

namespace seemly::vectors {

// Reducing vectors takes memory for the square of this.
inline constexpr size_t kMostDimensions = 8192;

// Reads forward through a file of vectors, compressed or not, in bounded memory. A view lasts until the next call.
class Cursor {
 public:
  explicit Cursor(const std::filesystem::path& path);

  // The next `size` bytes, or as many as are left, without moving on.
  std::string_view peek(size_t size);
  bool done() { return peek(1).empty(); }

  // These throw Error when the file ends too soon.
  std::string_view bytes(size_t size);
  void floats(std::span<float> values);
  template <typename T>
  T value() {
    T result;
    std::memcpy(&result, bytes(sizeof(T)).data(), sizeof(T));
    return result;
  }

  // The bytes before the next `delimiter`, which is passed too, or else before the end of the file.
  std::string_view until(char delimiter);

  // Throws Error: the file's name, then `problem`.
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  bool refill();

  std::filesystem::path path_;
  std::unique_ptr<records::Source> source_;
  std::string buffer_;
  size_t position_ = 0;
};

}  // namespace seemly::vectors

#endif  // SEEMLY_VECTORS_CURSOR_H_
