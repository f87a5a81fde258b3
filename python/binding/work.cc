#include "work.h"

#include <nanobind/nanobind.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <system_error>
#include <thread>

namespace seemly::binding {
namespace {

constexpr size_t kTextsInBlock = 256;
constexpr size_t kBytesInBlock = size_t{32} << 10;
// A new thread must fill its own caches, which takes about as long as this much work saves.
constexpr size_t kBlocksForThread = 4;
constexpr std::chrono::milliseconds kCheckSignalsEvery(50);
// Below this, getting the lock back from a busy thread takes far longer than the work.
constexpr size_t kLongestUnderLock = size_t{8} << 10;

// Favours the fork, which a stream of blocks would otherwise keep waiting.
constexpr pthread_rwlock_t kUnlocked = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
pthread_rwlock_t fork_lock = kUnlocked;

struct NoForking {
  NoForking() { pthread_rwlock_rdlock(&fork_lock); }
  NoForking(const NoForking&) = delete;
  NoForking& operator=(const NoForking&) = delete;
  ~NoForking() { pthread_rwlock_unlock(&fork_lock); }
};

class Unlocked {
 public:
  Unlocked() : thread_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock(); }

  void check_signals() {
    lock();
    std::optional<nanobind::python_error> failure;
    if (PyErr_CheckSignals() != 0) failure.emplace();
    thread_ = PyEval_SaveThread();
    if (failure) throw std::move(*failure);
  }

 private:
  void lock() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      // An exiting Python unwinds its daemon threads here, which would abort the process. From 3.14 it parks them too.
      while (true) pause();
    }
  }

  PyThreadState* thread_;
};

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

// Where each block starts, and then the end.
std::vector<size_t> cut_into_blocks(std::span<const std::string_view> texts) {
  std::vector<size_t> starts = {0};
  size_t bytes = 0;
  for (size_t end = 1; end <= texts.size(); ++end) {
    bytes += texts[end - 1].size();
    if (bytes < kBytesInBlock && end - starts.back() < kTextsInBlock && end < texts.size()) continue;
    starts.push_back(end);
    bytes = 0;
  }
  return starts;
}

}  // namespace

void classify_texts(const Classifier& classifier, std::span<const std::string_view> texts, Detail detail,
                    size_t threads, const TakeResults& take) {
  Unlocked unlocked;
  const std::vector<size_t> starts = cut_into_blocks(texts);
  const size_t blocks = starts.size() - 1;
  std::atomic<size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;

  const auto work = [&](bool is_caller) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_check = Clock::now();
    std::vector<Result> results;
    try {
      for (size_t block = next++; block < blocks; block = next++) {
        if (is_caller && Clock::now() - last_check > kCheckSignalsEvery) {
          unlocked.check_signals();
          last_check = Clock::now();
        }
        const auto some = texts.subspan(starts[block], starts[block + 1] - starts[block]);
        const NoForking no_forking;
        classifier.classify(some, results, detail);
        take(starts[block], some, results);
      }
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
      next = blocks;
    }
  };

  size_t useful = blocks / kBlocksForThread;
  if (useful > 1) useful = std::min({useful, usable_cores(), threads > 0 ? threads : useful});
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < useful) helpers.emplace_back(work, false);
    } catch (const std::system_error&) {
      // Under a limit on threads, those that did start do the work.
    }
    work(true);
  }
  if (failure) std::rethrow_exception(failure);
}

const Result& classify_text(const Classifier& classifier, std::string_view text, Detail detail) {
  thread_local std::vector<Result> results;
  if (text.size() <= kLongestUnderLock) {
    classifier.classify({&text, 1}, results, detail);
  } else {
    classify_texts(classifier, {&text, 1}, detail, 1,
                   [](size_t /*first*/, auto /*texts*/, auto found) { results.assign(found.begin(), found.end()); });
  }
  return results[0];
}

void guard_forks() {
  pthread_atfork([] { pthread_rwlock_wrlock(&fork_lock); }, [] { pthread_rwlock_unlock(&fork_lock); },
                 [] { fork_lock = kUnlocked; });
}

}  // namespace seemly::binding
