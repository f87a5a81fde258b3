#ifndef SEEMLY_RECORDS_SOURCE_H_
#define SEEMLY_RECORDS_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace seemly::records {

// A stream of bytes. Every method throws Error on failure, and leaves it to the caller to name the file.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  // Waits for at least one byte and gives what there is. Zero means the end.
  size_t read(char* into, size_t room);

  // Whether read() would answer within this time.
  bool ready(int milliseconds) { return taken_ < ahead_.size() || ended_ || can_produce(milliseconds); }

  // The next bytes, left to be read again: `wanted` or more, unless the stream ends or a pipe pauses after a line.
  std::string_view peek(size_t wanted);

  // Makes these the next bytes to be read.
  void put_back(std::string_view bytes);

 private:
  virtual size_t produce(char* into, size_t room) = 0;
  virtual bool can_produce(int milliseconds) = 0;

  std::string ahead_;
  size_t taken_ = 0;
  bool ended_ = false;  // A terminal reports its end only once.
};

inline bool is_standard_stream(const std::filesystem::path& path) { return path == "-"; }

class FileSource final : public Source {
 public:
  explicit FileSource(const std::filesystem::path& path);
  ~FileSource() override;

  uint64_t bytes_read() const { return bytes_read_; }

 private:
  size_t produce(char* into, size_t room) override;
  bool can_produce(int milliseconds) override;

  int descriptor_;
  uint64_t bytes_read_ = 0;
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_SOURCE_H_
