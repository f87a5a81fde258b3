#ifndef SEEMLY_RECORDS_READER_H_
#define SEEMLY_RECORDS_READER_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "records/block.h"
#include "records/encoding.h"
#include "records/layout.h"
#include "records/options.h"
#include "records/splitter.h"

namespace seemly::records {

// Reads a file, or standard input for "-", as blocks of whole records, whatever its compression, encoding and format.
// Every failure is an Error that names the file.
class Reader {
 public:
  Reader(const std::filesystem::path& path, const ReadOptions& options);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  const Layout& layout() const { return layout_; }

  // False at the end. From a pipe it gives the records that have come, and does not wait for a full block.
  bool next(Block& block);

  // Whether more bytes, or the end, have come or do come within this time.
  bool ready(int milliseconds) { return text_->ready(milliseconds); }

  // As far as it is known: see Block::encoding.
  const std::string& encoding() const { return text_->encoding(); }

  // After the last block: all that follows the records, if the layout has a wrapper.
  const std::string& wrapper_end() const { return splitter_.wrapper_end(); }

  // Of the file as it is stored, for showing progress.
  uint64_t bytes_read() const { return file_->bytes_read(); }

 private:
  void find_layout(const ReadOptions& options);
  bool fill(Block& block);
  size_t read_more(Block& block, size_t size, size_t wanted, int patience_ms);

  std::string text_column_;
  const FileSource* file_ = nullptr;
  std::unique_ptr<Decoder> text_;
  Layout layout_;
  Splitter splitter_{layout_, 1};
  std::vector<char> first_bytes_;  // Read to find the layout. They become the first block.
  size_t first_size_ = 0;
  bool ended_ = false;
};

// "FILE: line N: CAUSE".
std::string locate(const Layout& layout, uint64_t line, std::string_view cause);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_READER_H_
