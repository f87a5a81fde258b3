// ThreadSanitizer cannot see how oneTBB's library orders its threads. Suppressing reports that pass through oneTBB
// would hide every race in our loops and stages too. Instead, the headers in this folder stand before oneTBB's own in
// the `races` preset, and tell the sanitizer of just the order that oneTBB promises.
#ifndef SEEMLY_TESTS_RACES_ORDERING_H_
#define SEEMLY_TESTS_RACES_ORDERING_H_

#include <sanitizer/tsan_interface.h>

namespace seemly::races {

// For its lifetime, comes after all that was released on `after` and before whatever next acquires `before`.
class Between {
 public:
  Between(void* after, void* before) : before_(before) { __tsan_acquire(after); }
  Between(const Between&) = delete;
  Between& operator=(const Between&) = delete;
  ~Between() { __tsan_release(before_); }

 private:
  void* before_;
};

// A parallel call starts after what its caller did, and ends before its caller goes on.
struct Call {
  Call() { __tsan_release(&start); }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { __tsan_acquire(&end); }

  char start = 0;
  char end = 0;
};

}  // namespace seemly::races

#endif  // SEEMLY_TESTS_RACES_ORDERING_H_
