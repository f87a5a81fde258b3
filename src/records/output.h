#ifndef SEEMLY_RECORDS_OUTPUT_H_
#define SEEMLY_RECORDS_OUTPUT_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/atomic_file.h"
#include "records/compression.h"
#include "records/encoding.h"

namespace seemly::records {

// A file, compressed as its ending says, that appears only when committed; or standard output for "-", unbuffered.
// Every method throws Error on failure.
class Output {
 public:
  explicit Output(const std::filesystem::path& path);

  // Takes UTF-8. The encoding may change only from empty, which means UTF-8, and after nothing but ASCII.
  void write(std::string_view text, std::string_view encoding = {});
  void commit();

 private:
  void send(std::string_view bytes, bool last);

  std::string name_;
  std::optional<AtomicFile> file_;
  std::unique_ptr<Converter> converter_;
  std::unique_ptr<Compressor> compressor_;
  std::string converted_;
  std::string compressed_;
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_OUTPUT_H_
