#ifndef SEEMLY_RECORDS_SPLITTER_H_
#define SEEMLY_RECORDS_SPLITTER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "records/block.h"
#include "records/layout.h"

namespace seemly::records {

// The size of the JSON value that `bytes` starts with, judged by its brackets alone; npos if its end has not come.
size_t size_of_value(std::string_view bytes);

// Just past the quote that closes the JSON string which opens here; npos if that has not come.
size_t end_of_string(std::string_view bytes, size_t open);

// Finds where records begin and end. This is the only work on a file that cannot be shared between threads.
class Splitter {
 public:
  Splitter(const Layout& layout, uint64_t line) : layout_(&layout), line_(line) {}

  // Adds the whole records at the start of `bytes` to the block, and gives the count of bytes used.
  // `last` says that no more will come. Throws Error where a JSON array is too broken to go on.
  size_t split(std::string_view bytes, bool last, Block& block);

  // The line of the first byte not yet used.
  uint64_t line() const { return line_; }

  // Once the file has ended: all that follows the array of records, if the layout has a wrapper.
  const std::string& wrapper_end() const { return wrapper_end_; }

 private:
  // In a file of Format::kJson: an array of records, or records one after another.
  enum class Place { kOutsideArray, kBeforeElement, kAfterElement, kAfterWrappedArray };

  size_t split_lines(std::string_view bytes, bool last, Block& block);
  size_t split_rows(std::string_view bytes, bool last, Block& block);
  size_t split_json(std::string_view bytes, bool last, Block& block);

  const Layout* layout_;
  uint64_t line_;
  Place place_ = Place::kOutsideArray;
  std::string wrapper_end_;
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_SPLITTER_H_
