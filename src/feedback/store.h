#ifndef SEEMLY_FEEDBACK_STORE_H_
#define SEEMLY_FEEDBACK_STORE_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

struct sqlite3;

namespace seemly::feedback {

inline constexpr int kFormatVersion = 1;

// A moderator's decision on a text.
struct Entry {
  std::string text;
  std::map<std::string, float> labels;  // By score, from 0 to 1.
  int64_t id = 0;                       // Never used twice.
  std::string created = {};             // UTC, as in 2027-01-31T09:30:00Z.
};

// Decisions in one SQLite file, which only its owner can read. A change is on disk when its call returns, and what is
// deleted is overwritten. Threads and processes may share the file. Every method throws Error on failure.
class Store {
 public:
  enum class IfMissing { kCreate, kFail };

  Store(const std::filesystem::path& path, IfMissing if_missing);

  // Whether the path is a file that starts as SQLite's do.
  static bool recognises(const std::filesystem::path& path);

  // Stores all or none, and returns the last one's id.
  int64_t add(std::span<const Entry> entries);

  // Oldest first, from the one after `after`, for as long as `take` returns true.
  void each(int64_t after, const std::function<bool(const Entry&)>& take) const;

  // Both return how many were deleted.
  size_t remove(int64_t id);
  size_t remove_all();

 private:
  class Statement;

  void prepare_tables(IfMissing if_missing);
  void execute(const char* sql) const;
  void in_transaction(const std::function<void()>& changes);
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  mutable std::mutex mutex_;
};

}  // namespace seemly::feedback

#endif  // SEEMLY_FEEDBACK_STORE_H_
