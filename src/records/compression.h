#ifndef SEEMLY_RECORDS_COMPRESSION_H_
#define SEEMLY_RECORDS_COMPRESSION_H_

// gzip through ISA-L and zstd through its own library. libarchive was turned down: it loads a dozen more libraries
// at every start, and inflates at a third of ISA-L's speed.

#include <memory>
#include <string>
#include <string_view>

#include "records/format.h"
#include "records/source.h"

namespace seemly::records {

// The stream itself, or its contents if its first bytes say that it is compressed. Throws Error, saying how to go
// on, for containers that are recognised but not read, such as xlsx and Parquet.
std::unique_ptr<Source> unpack(std::unique_ptr<Source> source);

class Compressor {
 public:
  virtual ~Compressor() = default;

  // Appends to `out` whatever is ready. `last` ends the stream.
  virtual void compress(std::string_view bytes, bool last, std::string& out) = 0;
};

// Null for Compression::kNone.
std::unique_ptr<Compressor> make_compressor(Compression compression);

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_COMPRESSION_H_
