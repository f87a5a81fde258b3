#include "model/model_file.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>

#include "base/atomic_file.h"
#include "model/header.h"
#include "seemly/error.h"

namespace seemly::model {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr size_t kLargestHeader = size_t{1} << 20;
constexpr size_t kDataAlignment = 64;
constexpr std::string_view kBlankChecksum = "0000000000000000";
constexpr std::string_view kChecksumKey = R"("checksum":")";

size_t header_size(std::string_view bytes) {
  uint64_t size = 0;
  std::memcpy(&size, bytes.data(), kLengthBytes);
  return size;
}

// Quotes inside JSON strings are escaped, so the key cannot be mistaken for part of a value.
size_t checksum_position(std::string_view bytes) {
  const std::string_view header = bytes.substr(0, kLengthBytes + header_size(bytes));
  const size_t key = header.find(kChecksumKey);
  if (key == std::string_view::npos || key + kChecksumKey.size() + kBlankChecksum.size() > header.size()) {
    throw Error("is damaged: it has no checksum");
  }
  return key + kChecksumKey.size();
}

// Covers every byte of the file but the checksum's own digits.
std::string checksum_of(std::string_view bytes) {
  const size_t position = checksum_position(bytes);
  const std::string_view rest = bytes.substr(position + kBlankChecksum.size());
  return fmt::format("{:016x}", XXH3_64bits_withSeed(rest.data(), rest.size(), XXH3_64bits(bytes.data(), position)));
}

std::string serialise(const Info& info, const Tensors& tensors) {
  Header header{info, {}, std::string(kBlankChecksum)};
  for (const auto& [name, tensor] : tensors) header.entries.push_back({name, tensor.type, tensor.shape});
  // The format allows no padding, so the widest elements go first to keep every tensor aligned.
  std::stable_sort(header.entries.begin(), header.entries.end(),
                   [](const auto& a, const auto& b) { return element_size(a.type) > element_size(b.type); });
  size_t position = 0;
  for (Header::Entry& entry : header.entries) {
    entry.begin = position;
    entry.end = position += tensors.at(entry.name).bytes.size();
  }

  std::string bytes = std::string(kLengthBytes, '\0') + write_header(header);
  bytes.resize((bytes.size() + kDataAlignment - 1) / kDataAlignment * kDataAlignment, ' ');
  const uint64_t size = bytes.size() - kLengthBytes;
  if (size > kLargestHeader) throw Error("the model's description is over the limit of 1 MiB; use fewer classes");
  std::memcpy(bytes.data(), &size, kLengthBytes);
  bytes.reserve(bytes.size() + position);
  for (const Header::Entry& entry : header.entries) bytes += tensors.at(entry.name).bytes;
  bytes.replace(checksum_position(bytes), kBlankChecksum.size(), checksum_of(bytes));
  return bytes;
}

std::string read_checked(const std::filesystem::path& path) {
  std::error_code failure;
  const size_t file_size = std::filesystem::file_size(path, failure);
  if (failure) throw Error(fmt::format("cannot be read: {}", failure.message()));
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  const auto read_up_to = [&](size_t size) {
    if (size > file_size) throw Error(fmt::format("is truncated: it has {} bytes of at least {}", file_size, size));
    const size_t held = bytes.size();
    bytes.resize(size);
    if (!file.read(bytes.data() + held, size - held)) {
      throw Error(fmt::format("cannot be read: {}", std::generic_category().message(errno)));
    }
  };

  read_up_to(kLengthBytes + 1);
  const size_t size = header_size(bytes);
  if (bytes.back() != '{' || size == 0 || size > kLargestHeader || size % kLengthBytes != 0) {
    throw Error("is not a Seemly model; make one with `seemly train`");
  }
  read_up_to(kLengthBytes + size);
  const Header header = read_header(std::string_view(bytes).substr(kLengthBytes));
  if (header.data_size() > file_size - bytes.size()) {
    throw Error(
        fmt::format("is truncated: it has {} bytes of weights, not {}", file_size - bytes.size(), header.data_size()));
  }
  if (header.data_size() < file_size - bytes.size()) throw Error("is damaged: it has bytes after its last tensor");
  read_up_to(file_size);
  if (checksum_of(bytes) != header.checksum) throw Error("is damaged: its checksum does not match; copy it again");
  return bytes;
}

}  // namespace

ModelFile::ModelFile(const Info& info, const Tensors& tensors)
    : ModelFile(std::make_shared<const std::string>(serialise(info, tensors))) {}

ModelFile::ModelFile(std::string_view bytes, std::shared_ptr<const std::string> storage)
    : storage_(std::move(storage)), bytes_(bytes) {
  Header header = read_header(bytes.substr(kLengthBytes, header_size(bytes)));
  const std::string_view data = bytes.substr(kLengthBytes + header_size(bytes));
  for (Header::Entry& entry : header.entries) {
    tensors_[entry.name] = {entry.type, std::move(entry.shape), data.substr(entry.begin, entry.end - entry.begin)};
  }
  info_ = std::move(header.info);
  checksum_ = std::move(header.checksum);
}

ModelFile ModelFile::open(const std::filesystem::path& path) {
  try {
    return ModelFile(std::make_shared<const std::string>(read_checked(path)));
  } catch (const Error& failure) {
    throw Error(fmt::format("the model file {} {}", path.string(), failure.what()));
  }
}

ModelFile ModelFile::embedded(std::string_view bytes) { return ModelFile(bytes, nullptr); }

void ModelFile::save(const std::filesystem::path& path) const {
  AtomicFile file(path);
  file.write(bytes_);
  file.commit();
}

std::string_view ModelFile::tensor_bytes(std::string_view name, std::string_view type,
                                         std::optional<size_t> count) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end() || found->second.type != type ||
      (count && found->second.bytes.size() / element_size(type) != *count)) {
    throw Error(fmt::format("the model is damaged: its tensor '{}' is missing or has the wrong shape", name));
  }
  return found->second.bytes;
}

}  // namespace seemly::model
