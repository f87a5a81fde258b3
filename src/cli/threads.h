#ifndef SEEMLY_CLI_THREADS_H_
#define SEEMLY_CLI_THREADS_H_

#include <oneapi/tbb/task_arena.h>

namespace seemly::cli {

// Calls `work` with at most this many threads for its parallel parts; with 0, one for each core.
template <typename Work>
auto on_threads(size_t threads, const Work& work) {
  return tbb::task_arena(threads > 0 ? static_cast<int>(threads) : tbb::task_arena::automatic).execute(work);
}

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_THREADS_H_
