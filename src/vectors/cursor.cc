#include "vectors/cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "records/compression.h"
#include "seemly/error.h"

namespace seemly::vectors {
namespace {

constexpr size_t kBlock = size_t{32} << 10;
constexpr size_t kLongestLine = size_t{4} << 20;

}  // namespace

Cursor::Cursor(const std::filesystem::path& path) : path_(path) {
  try {
    source_ = records::unpack(std::make_unique<records::FileSource>(path));
  } catch (const Error& failure) {
    throw Error(fmt::format("{}: {}", path_.string(), failure.what()));
  }
}

bool Cursor::refill() {
  buffer_.erase(0, position_);
  position_ = 0;
  const size_t held = buffer_.size();
  buffer_.resize(held + kBlock);
  try {
    buffer_.resize(held + source_->read(buffer_.data() + held, kBlock));
  } catch (const Error& failure) {
    throw Error(fmt::format("{}: {}", path_.string(), failure.what()));
  }
  return buffer_.size() > held;
}

std::string_view Cursor::peek(size_t size) {
  while (buffer_.size() - position_ < size && refill()) {
  }
  return std::string_view(buffer_).substr(position_, size);
}

std::string_view Cursor::bytes(size_t size) {
  const std::string_view found = peek(size);
  if (found.size() < size) fail("is cut short; fetch it again");
  position_ += size;
  return found;
}

void Cursor::floats(std::span<float> values) {
  std::memcpy(values.data(), bytes(values.size_bytes()).data(), values.size_bytes());
  if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
    fail("is damaged: a vector holds something other than finite numbers");
  }
}

std::string_view Cursor::until(char delimiter) {
  size_t end = 0;
  while ((end = buffer_.find(delimiter, position_)) == std::string::npos) {
    if (buffer_.size() - position_ > kLongestLine) fail("holds no word vectors: it has a word or line of over 4 MiB");
    if (!refill()) return bytes(buffer_.size());
  }
  const size_t size = end - position_;
  return bytes(size + 1).substr(0, size);
}

void Cursor::fail(std::string_view problem) const {
  throw Error(fmt::format("the vector file {} {}", path_.string(), problem));
}

}  // namespace seemly::vectors
