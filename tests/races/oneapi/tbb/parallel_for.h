#ifndef SEEMLY_TESTS_RACES_PARALLEL_FOR_H_
#define SEEMLY_TESTS_RACES_PARALLEL_FOR_H_

#include_next <oneapi/tbb/parallel_for.h>

#include "ordering.h"

namespace tbb {

// Its steps are not ordered among themselves.
template <typename Index, typename Body>
void ordered_parallel_for(Index first, Index last, Index step, const Body& body) {
  seemly::races::Call call;
  parallel_for(
      first, last, step, [&](Index index) __attribute__((no_sanitize("thread"))) {
        const seemly::races::Between running(&call.start, &call.end);
        body(index);
      });
}

template <typename Index, typename Body>
void ordered_parallel_for(Index first, Index last, const Body& body) {
  ordered_parallel_for(first, last, Index{1}, body);
}

}  // namespace tbb

#define parallel_for ordered_parallel_for

#endif  // SEEMLY_TESTS_RACES_PARALLEL_FOR_H_
