#ifndef SEEMLY_BASE_ATOMIC_FILE_H_
#define SEEMLY_BASE_ATOMIC_FILE_H_

#include <filesystem>
#include <string_view>

namespace seemly {

// A file that appears under its name only when it is whole. Until commit() it has no name at all, or a hidden
// one where the file system cannot do that, so a failure or a kill leaves nothing that looks complete.
// A device, a pipe or a file in memory is written directly. Every method throws Error on failure.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // Empty when writing directly.
  bool draft_exists_ = false;
  int descriptor_ = -1;
};

}  // namespace seemly

#endif  // SEEMLY_BASE_ATOMIC_FILE_H_
