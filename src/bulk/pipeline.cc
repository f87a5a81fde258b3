#include "bulk/pipeline.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <exception>

namespace seemly::bulk {

// More threads than cores would only take more memory.
Pipeline::Pipeline(size_t threads)
    : threads_(threads == 1 ? 1
                            : std::min<size_t>(threads == 0 ? SIZE_MAX : threads, tbb::info::default_concurrency())) {}

void Pipeline::run(const Stages& stages) const {
  tbb::task_arena arena(static_cast<int>(threads_));
  // The waiting for a quiet pipe is done out here, so that it never holds back an answer or an error.
  while (stages.read(0)) {
    if (threads_ == 1 || !stages.ready()) {
      stages.process(0);
      stages.write(0);
      continue;
    }
    size_t count = 0;
    std::exception_ptr failure;
    const auto read = [&](tbb::flow_control& flow) {
      // Blocks leave in order and slots() at most are under way, so this slot is free.
      const size_t slot = count++ % slots();
      try {
        if (count > 1 && !(stages.ready() && stages.read(slot))) flow.stop();
      } catch (...) {
        failure = std::current_exception();
        flow.stop();
      }
      return slot;
    };
    const auto process = [&](size_t slot) {
      stages.process(slot);
      return slot;
    };
    arena.execute([&] {
      tbb::parallel_pipeline(slots(),
                             tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, read) &
                                 tbb::make_filter<size_t, size_t>(tbb::filter_mode::parallel, process) &
                                 tbb::make_filter<size_t, void>(tbb::filter_mode::serial_in_order, stages.write));
    });
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace seemly::bulk
