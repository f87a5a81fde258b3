#ifndef SEEMLY_RECORDS_ENCODING_H_
#define SEEMLY_RECORDS_ENCODING_H_

#include <memory>
#include <string>
#include <string_view>

#include "records/source.h"

namespace seemly::records {

inline constexpr std::string_view kUtf8 = "UTF-8";
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Turns a stream of text from one encoding into another, through ICU.
class Converter {
 public:
  // Throws UsageError for an unknown encoding.
  Converter(std::string_view from, std::string_view to);
  ~Converter();

  // Appends to `out`. False if the bytes are not valid, or hold a character that the other encoding lacks.
  [[nodiscard]] bool convert(std::string_view bytes, bool last, std::string& out);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Gives a stream as UTF-8 without its byte-order mark. UTF-8 itself passes untouched, invalid bytes and all.
// Without a mark, the encoding is decided at the first byte that is not ASCII, however far in that is.
class Decoder final : public Source {
 public:
  Decoder(std::unique_ptr<Source> bytes, std::string_view encoding);

  // Empty for as long as everything has been ASCII.
  const std::string& encoding() const { return encoding_; }
  bool had_mark() const { return had_mark_; }

 private:
  size_t produce(char* into, size_t room) override;
  bool can_produce(int milliseconds) override { return !converted_.empty() || bytes_->ready(milliseconds); }
  void use(std::string_view encoding);

  std::unique_ptr<Source> bytes_;
  std::unique_ptr<Converter> converter_;
  std::string encoding_;
  std::string converted_;
  bool had_mark_ = false;
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_ENCODING_H_
