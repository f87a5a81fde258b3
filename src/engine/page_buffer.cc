#include "engine/page_buffer.h"

#include <sys/mman.h>

#include <new>

#include "engine/kernels.h"

namespace seemly::engine {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kSmallStart = size_t{64} << 10;

}  // namespace

PageBuffer::PageBuffer(size_t size)
    : size_(size),
      mapped_size_(round_up(size, kHugePage) + 2 * kHugePage),
      mapped_(mmap(nullptr, mapped_size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (mapped_ == MAP_FAILED) throw std::bad_alloc();
  const auto address = reinterpret_cast<uintptr_t>(mapped_);
  data_ = static_cast<int8_t*>(mapped_) + (round_up(address + kSmallStart, kHugePage) - kSmallStart - address);
  madvise(data_ + kSmallStart, round_up(size, kHugePage), MADV_HUGEPAGE);
}

PageBuffer::~PageBuffer() { munmap(mapped_, mapped_size_); }

}  // namespace seemly::engine
