#ifndef SEEMLY_ENGINE_PAGE_BUFFER_H_
#define SEEMLY_ENGINE_PAGE_BUFFER_H_

#include <cstddef>
#include <cstdint>

namespace seemly::engine {

// Zeroed memory that costs nothing until it is touched. All but its start asks for huge pages: rows are read at
// random, while a short run should not wait for megabytes to be cleared.
class PageBuffer {
 public:
  explicit PageBuffer(size_t size);
  PageBuffer(const PageBuffer&) = delete;
  PageBuffer& operator=(const PageBuffer&) = delete;
  ~PageBuffer();

  int8_t* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  size_t size_;
  size_t mapped_size_;
  void* mapped_;
  int8_t* data_;
};

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_PAGE_BUFFER_H_
