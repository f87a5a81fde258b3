#ifndef SEEMLY_BASE_TABLE_H_
#define SEEMLY_BASE_TABLE_H_

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace seemly {

// Puts large arrays on huge pages, where reading at random does not also miss the address cache. Elements are
// not cleared unless they are given a value, so memory that is never used costs nothing.
template <typename T>
struct HugePageAllocator {
  using value_type = T;

  static constexpr size_t kHugePage = size_t{2} << 20;

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>&) {}

  static size_t alignment(size_t count) { return count * sizeof(T) >= kHugePage / 4 ? kHugePage : 64; }

  T* allocate(size_t count) {
    const size_t step = alignment(count);
    const size_t size = (count * sizeof(T) + step - 1) / step * step;
    void* memory = ::operator new (size, std::align_val_t{step});
    if (step == kHugePage) madvise(memory, size, MADV_HUGEPAGE);
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, size_t count) { ::operator delete (memory, std::align_val_t{alignment(count)}); }

  template <typename... Values>
  void construct(T* place, const Values&... values) {
    if constexpr (sizeof...(values) > 0) new (place) T(values...);
  }

  bool operator==(const HugePageAllocator&) const = default;
};

// For trivial types. Table<T>(count) leaves them unset.
template <typename T>
using Table = std::vector<T, HugePageAllocator<T>>;

}  // namespace seemly

#endif  // SEEMLY_BASE_TABLE_H_
