#include "records/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "records/compression.h"
#include "records/json_layout.h"
#include "records/line.h"
#include "records/spelling.h"
#include "records/table_layout.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

// Small enough that a block and its output stay in a core's cache beside the model.
constexpr size_t kBlockSize = 64 << 10;
constexpr size_t kSampleSize = 256 << 10;
constexpr size_t kMostBuffered = kMaxRecordSize + kBlockSize;
// How long a pipe may pause before what has come is taken to be all there is for now.
constexpr int kPatienceMs = 100;

// An unfinished record is scanned again each time that it has grown by a quarter, which keeps the time linear.
size_t grown(size_t size) { return size + std::max(kBlockSize, size / 4); }

template <typename Action>
auto naming_file(const std::string& name, const Action& action) {
  try {
    return action();
  } catch (const UsageError&) {
    throw;
  } catch (const Error& failure) {
    throw Error(fmt::format("{}: {}", name, failure.what()));
  }
}

Format declared_format(const std::filesystem::path& path, const ReadOptions& options) {
  if (!options.header.empty() && options.header != "yes" && options.header != "no") {
    throw UsageError(fmt::format("--header is '{}'; expected yes or no", options.header));
  }
  if (options.format.empty() && !options.column.empty() && !format_of(path)) {
    throw UsageError(
        fmt::format("{} would be read as plain lines, which have no columns; add --format csv, tsv or jsonl",
                    is_standard_stream(path) ? "standard input" : path.string()));
  }
  if (options.format.empty()) return format_of(path).value_or(Format::kLines);
  if (const std::optional<Format> format = format_named(options.format)) return *format;
  throw UsageError(fmt::format("--format is '{}'; expected lines, csv, tsv, jsonl or json", options.format));
}

// A stray CR inside a message must not make two of it, so a CR alone ends lines only in a file that plainly means it.
void find_line_ends(std::string_view sample, Layout& layout) {
  const Line first = *first_line(sample, true, true);
  const auto line_feeds = std::ranges::count(sample, '\n');
  layout.dialect.bare_cr =
      is_table(layout.format) ? first.end == "\r" && std::ranges::count(first.text, '"') % 2 == 0 : false;
  if (std::ranges::count(sample, '\r') > 2 * line_feeds + (line_feeds > 0 ? 2 : 0)) layout.dialect.bare_cr = true;
  const std::string_view end = first_line(sample, true, layout.dialect.bare_cr)->end;
  if (!end.empty()) layout.line_end = end;
}

[[noreturn]] void refuse_long_record(const Layout& layout, uint64_t line) {
  throw Error(fmt::format("line {}: the record is larger than the limit of {} MiB; split it{}", line,
                          kMaxRecordSize >> 20,
                          is_table(layout.format) ? ", or close its quote if one is left open" : " into smaller ones"));
}

}  // namespace

Reader::Reader(const std::filesystem::path& path, const ReadOptions& options) : text_column_(options.column) {
  layout_.name = is_standard_stream(path) ? "standard input" : path.string();
  layout_.format = declared_format(path, options);
  naming_file(layout_.name, [&] {
    auto file = std::make_unique<FileSource>(path);
    file_ = file.get();
    text_ = std::make_unique<Decoder>(unpack(std::move(file)), options.encoding);
    layout_.byte_order_mark = text_->had_mark();
    find_layout(options);
  });
}

void Reader::find_layout(const ReadOptions& options) {
  const bool plain = layout_.format == Format::kLines;
  const Layout declared = layout_;
  Block block;
  size_t size = read_more(block, 0, plain ? kBlockSize : kSampleSize, plain ? 0 : kPatienceMs);
  const auto sample = [&] { return std::string_view(block.bytes.data(), size); };
  size_t start = 0;
  const auto has_record = [&] {
    block.records.clear();
    block.cells.clear();
    Splitter(splitter_).split(sample().substr(start), false, block);
    return !block.records.empty();
  };
  const auto has_enough = [&] {
    if (ended_ || size >= kMostBuffered) return true;
    // A wrapper may yet turn out to be a record, by a text of its own or by another object after it.
    if (!layout_.wrapper.empty()) return size_of_value(trim(sample())) < trim(sample()).size();
    return (plain && size >= kBlockSize) || has_record();
  };
  // A layout counts only once it has met a whole record.
  while (true) {
    layout_ = declared;
    find_line_ends(sample(), layout_);
    if (is_table(layout_.format)) start = find_table_layout(sample(), ended_, options, layout_);
    if (is_json(layout_.format)) start = find_json_layout(sample(), ended_, options.column, layout_);
    if (plain) layout_.columns = {{"text"}};
    splitter_ =
        Splitter(layout_, 1 + std::ranges::count(sample().substr(0, start), layout_.dialect.bare_cr ? '\r' : '\n'));
    if (has_enough()) break;
    do {
      size = read_more(block, size, grown(size), plain ? 0 : kPatienceMs);
    } while (!has_enough());
  }

  if (!layout_.wrapper.empty()) {  // So much may have been read that one block of it would keep other cores idle.
    text_->put_back(sample().substr(start));
    ended_ = false;
    return;
  }
  first_size_ = size - start;
  std::char_traits<char>::move(block.bytes.data(), block.bytes.data() + start, first_size_);
  first_bytes_ = std::move(block.bytes);
}

bool Reader::next(Block& block) {
  return naming_file(layout_.name, [&] {
    const bool more = fill(block);
    if (!more && !layout_.wrapper.empty()) check_wrapper(layout_, wrapper_end(), text_column_);
    return more;
  });
}

bool Reader::fill(Block& block) {
  block.records.clear();
  size_t size = first_size_;
  if (!first_bytes_.empty()) {
    block.bytes = std::exchange(first_bytes_, {});
  } else if (ended_) {
    return false;
  } else {
    size = read_more(block, 0, kBlockSize, 0);
  }
  while (true) {
    block.cells.clear();
    const std::string_view bytes(block.bytes.data(), size);
    const std::string_view rest = bytes.substr(splitter_.split(bytes, ended_, block));
    if (!block.records.empty()) {
      const Record& first = block.records.front();
      if (first.raw.size() > kMaxRecordSize) refuse_long_record(layout_, first.line);
      text_->put_back(rest);
      block.encoding = text_->encoding();
      return true;
    }
    if (ended_) return false;
    if (rest.size() >= kMostBuffered) refuse_long_record(layout_, splitter_.line());
    std::char_traits<char>::move(block.bytes.data(), rest.data(), rest.size());
    size = read_more(block, rest.size(), grown(rest.size()), rest.size() >= kBlockSize ? kPatienceMs : 0);
  }
}

size_t Reader::read_more(Block& block, size_t size, size_t wanted, int patience_ms) {
  wanted = std::min(wanted, kMostBuffered);
  if (wanted > 4 * kSampleSize) block.bytes.reserve(kMostBuffered + Block::kPadding);  // Untouched pages are free.
  do {
    const size_t room = std::min(wanted - size, kSampleSize);
    block.bytes.resize(std::max(block.bytes.size(), size + room + Block::kPadding));
    const size_t count = text_->read(block.bytes.data() + size, room);
    ended_ = count == 0;
    size += count;
  } while (!ended_ && size < wanted && text_->ready(patience_ms));
  return size;
}

std::string locate(const Layout& layout, uint64_t line, std::string_view cause) {
  return fmt::format("{}: line {}: {}", layout.name, line, cause);
}

}  // namespace seemly::records
