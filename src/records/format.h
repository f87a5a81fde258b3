#ifndef SEEMLY_RECORDS_FORMAT_H_
#define SEEMLY_RECORDS_FORMAT_H_

#include <filesystem>
#include <optional>
#include <string_view>

namespace seemly::records {

enum class Format { kLines, kCsv, kTsv, kJsonLines, kJson };
enum class Compression { kNone, kGzip, kZstd };

constexpr bool is_table(Format format) { return format == Format::kCsv || format == Format::kTsv; }
constexpr bool is_json(Format format) { return format == Format::kJsonLines || format == Format::kJson; }

// From a name such as "csv", in any letter case.
std::optional<Format> format_named(std::string_view name);

// What a file's ending says: a.csv.gz is a gzipped CSV file.
std::optional<Format> format_of(const std::filesystem::path& path);
Compression compression_of(const std::filesystem::path& path);

// The path with the ending of another format, and the same compression.
std::filesystem::path with_ending(const std::filesystem::path& path, Format format);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_FORMAT_H_
