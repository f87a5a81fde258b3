#include "records/source.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "seemly/error.h"

namespace seemly::records {
namespace {

[[noreturn]] void fail() { throw Error("cannot be read: " + std::generic_category().message(errno)); }

}  // namespace

size_t Source::read(char* into, size_t room) {
  if (taken_ < ahead_.size()) {
    const size_t count = ahead_.copy(into, room, taken_);
    taken_ += count;
    return count;
  }
  const size_t count = ended_ ? 0 : produce(into, room);
  ended_ = count == 0;
  return count;
}

std::string_view Source::peek(size_t wanted) {
  ahead_.erase(0, std::exchange(taken_, 0));
  while (!ended_ && ahead_.size() < wanted && (!ahead_.ends_with('\n') || can_produce(0))) {
    const size_t had = ahead_.size();
    const size_t room = std::max<size_t>(wanted - had, 4096);
    ahead_.resize(had + room);
    const size_t count = produce(ahead_.data() + had, room);
    ahead_.resize(had + count);
    ended_ = count == 0;
  }
  return ahead_;
}

void Source::put_back(std::string_view bytes) {
  if (bytes.size() > taken_) {
    ahead_.replace(0, std::exchange(taken_, 0), bytes);
  } else {
    taken_ -= bytes.size();
    bytes.copy(ahead_.data() + taken_, bytes.size());
  }
}

FileSource::FileSource(const std::filesystem::path& path)
    : descriptor_(is_standard_stream(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                           : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail();
}

FileSource::~FileSource() { close(descriptor_); }

size_t FileSource::produce(char* into, size_t room) {
  while (true) {
    const ssize_t count = ::read(descriptor_, into, room);
    if (count >= 0) {
      bytes_read_ += count;
      return count;
    }
    if (errno != EINTR && errno != EAGAIN) fail();
    can_produce(-1);  // A parent may have left its pipe non-blocking.
  }
}

bool FileSource::can_produce(int milliseconds) {
  pollfd waiting{.fd = descriptor_, .events = POLLIN, .revents = 0};
  return poll(&waiting, 1, milliseconds) > 0;
}

}  // namespace seemly::records
