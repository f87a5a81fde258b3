#include "base/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "seemly/error.h"

namespace seemly {

AtomicFile::AtomicFile(const std::filesystem::path& path) : path_(path) {
  struct stat existing {};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (exists && (!S_ISREG(existing.st_mode) || existing.st_nlink == 0)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }

  // Replacing a link's target keeps the link, and taking over the mode keeps a private file private.
  if (exists) path_ = std::filesystem::canonical(path);
  const mode_t mode = exists ? existing.st_mode & ACCESSPERMS : DEFFILEMODE;
  const std::filesystem::path folder = path_.has_parent_path() ? path_.parent_path() : ".";
  draft_ = folder / fmt::format(".seemly-{:08x}.partial", std::random_device()());
  if (access("/proc/self/fd", X_OK) == 0) descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (descriptor_ < 0) {
    descriptor_ = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor_ < 0) fail();
    draft_exists_ = true;
  }
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  if (draft_exists_) unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void AtomicFile::commit() {
  if (draft_.empty()) return;
  if (fsync(descriptor_) != 0) fail();
  if (!draft_exists_) {
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    draft_exists_ = true;
  }
  if (rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_exists_ = false;
}

void AtomicFile::fail() const {
  throw Error(fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(errno)));
}

}  // namespace seemly
