// The three structs of Arrow's C data and stream interfaces. Their layout is frozen, so that programs can pass columns
// to each other without linking Arrow: https://arrow.apache.org/docs/format/CDataInterface.html
#ifndef SEEMLY_BINDING_ARROW_INTERFACE_H_
#define SEEMLY_BINDING_ARROW_INTERFACE_H_

#include <cstdint>
#include <memory>

namespace seemly::binding {

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  int64_t flags;
  int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  int64_t length;
  int64_t null_count;
  int64_t offset;
  int64_t n_buffers;
  int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

// Whoever takes over one of the structs leaves its `release` null.
struct ReleaseAndDelete {
  template <typename Struct>
  void operator()(Struct* held) const {
    if (held->release != nullptr) held->release(held);
    delete held;
  }
};

template <typename Struct>
using Owned = std::unique_ptr<Struct, ReleaseAndDelete>;

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_ARROW_INTERFACE_H_
