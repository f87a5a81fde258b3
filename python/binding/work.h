// Classifying without Python's lock. Each call starts its own threads and joins them: a pool, oneTBB's included, would
// be left without its threads in a forked child, and Python programs fork freely.
#ifndef SEEMLY_BINDING_WORK_H_
#define SEEMLY_BINDING_WORK_H_

#include <functional>
#include <span>
#include <string_view>

#include "seemly/classifier.h"

namespace seemly::binding {

// Takes the results for some of the texts, on any thread and without Python's lock.
using TakeResults = std::function<void(size_t first, std::span<const std::string_view>, std::span<const Result>)>;

// Runs on up to `threads` threads, or one for each core if that is 0. The caller holds Python's lock, which is let go
// meanwhile. If a signal's handler raises an exception, as Ctrl-C's does, the work stops and it is thrown.
void classify_texts(const Classifier& classifier, std::span<const std::string_view> texts, Detail detail,
                    size_t threads, const TakeResults& take);

// Keeps the lock unless the text is long. The result lasts until this thread's next call.
const Result& classify_text(const Classifier& classifier, std::string_view text, Detail detail);

// Makes fork() wait until no thread is inside a classifier, where it could be holding one of ICU's locks.
void guard_forks();

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_WORK_H_
