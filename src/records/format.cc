#include "records/format.h"

#include <string>
#include <utility>

#include "records/spelling.h"

namespace seemly::records {
namespace {

// A format's first name here is its usual file ending.
constexpr std::pair<std::string_view, Format> kNames[] = {
    {"txt", Format::kLines},       {"lines", Format::kLines},      {"text", Format::kLines},
    {"csv", Format::kCsv},         {"tsv", Format::kTsv},          {"tab", Format::kTsv},
    {"jsonl", Format::kJsonLines}, {"ndjson", Format::kJsonLines}, {"json", Format::kJson},
};

std::filesystem::path without_compression(std::filesystem::path path) {
  return compression_of(path) == Compression::kNone ? path : path.replace_extension();
}

}  // namespace

std::optional<Format> format_named(std::string_view name) {
  const std::string folded = fold(name);
  for (const auto& [known, format] : kNames) {
    if (folded == known) return format;
  }
  return std::nullopt;
}

std::optional<Format> format_of(const std::filesystem::path& path) {
  return format_named(without_compression(path).extension().string());
}

Compression compression_of(const std::filesystem::path& path) {
  const std::string ending = fold(path.extension().string());
  if (ending == "gz" || ending == "gzip") return Compression::kGzip;
  if (ending == "zst" || ending == "zstd") return Compression::kZstd;
  return Compression::kNone;
}

std::filesystem::path with_ending(const std::filesystem::path& path, Format format) {
  if (format_of(path) == format) return path;
  std::filesystem::path renamed = without_compression(path);
  if (format_of(path)) renamed.replace_extension();
  for (const auto& [name, known] : kNames) {
    if (known != format) continue;
    renamed += "." + std::string(name);
    break;
  }
  if (compression_of(path) != Compression::kNone) renamed += path.extension();
  return renamed;
}

}  // namespace seemly::records
