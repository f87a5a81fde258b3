#ifndef SEEMLY_BULK_PIPELINE_H_
#define SEEMLY_BULK_PIPELINE_H_

#include <cstddef>
#include <functional>

namespace seemly::bulk {

// Three steps for each block, which is known by the number of the slot that holds it.
struct Stages {
  std::function<bool(size_t slot)> read;     // One at a time. False at the end.
  std::function<bool()> ready;               // If not, all that is under way is finished before the next read().
  std::function<void(size_t slot)> process;  // On any thread.
  std::function<void(size_t slot)> write;    // One at a time, in the order of reading.
};

class Pipeline {
 public:
  // With 0, a thread for each core that this process may use.
  explicit Pipeline(size_t threads);

  size_t slots() const { return threads_ == 1 ? 1 : 4 * threads_; }

  // If reading fails, all that was read before is still written.
  void run(const Stages& stages) const;

 private:
  size_t threads_;
};

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_PIPELINE_H_
