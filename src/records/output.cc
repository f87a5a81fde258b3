#include "records/output.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "seemly/error.h"

namespace seemly::records {
namespace {

void write_standard_output(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {  // A parent may have left its pipe non-blocking.
      pollfd waiting{.fd = STDOUT_FILENO, .events = POLLOUT, .revents = 0};
      poll(&waiting, 1, -1);
    } else if (errno != EINTR) {
      throw Error("cannot write standard output: " + std::generic_category().message(errno));
    }
  }
}

}  // namespace

Output::Output(const std::filesystem::path& path)
    : name_(is_standard_stream(path) ? "standard output" : path.string()),
      compressor_(make_compressor(compression_of(path))) {
  if (!is_standard_stream(path)) file_.emplace(path);
}

void Output::write(std::string_view text, std::string_view encoding) {
  if (!encoding.empty() && encoding != kUtf8) {
    if (!converter_) converter_ = std::make_unique<Converter>(kUtf8, encoding);
    converted_.clear();
    if (!converter_->convert(text, false, converted_)) {
      throw Error(
          fmt::format("cannot write {}: the input's encoding, {}, lacks a character to be written; choose "
                      "another mask, or save the input as UTF-8",
                      name_, encoding));
    }
    text = converted_;
  }
  send(text, false);
}

void Output::commit() {
  send({}, true);
  if (file_) file_->commit();
}

void Output::send(std::string_view bytes, bool last) {
  if (compressor_) {
    compressed_.clear();
    compressor_->compress(bytes, last, compressed_);
    bytes = compressed_;
  }
  file_ ? file_->write(bytes) : write_standard_output(bytes);
}

}  // namespace seemly::records
