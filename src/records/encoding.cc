#include "records/encoding.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

using namespace std::string_view_literals;
using IcuConverter = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

constexpr size_t kSampleSize = 256 << 10;

IcuConverter open_converter(std::string_view encoding) {
  UErrorCode status = U_ZERO_ERROR;
  IcuConverter converter(ucnv_open(std::string(encoding).c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  ucnv_setFromUCallBack(converter.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) {
    throw UsageError(
        fmt::format("the encoding '{}' is unknown; give --encoding a name such as utf-8 or windows-1252", encoding));
  }
  return converter;
}

// The detector can prefer a code page for English with a single emoji, or for UTF-8 with one damaged byte, so it is not
// asked about text that is plainly UTF-8.
bool is_mostly_utf8(std::string_view sample) {
  int balance = 0;
  const auto size = static_cast<int32_t>(sample.size());
  for (int32_t at = 0; at < size;) {
    UChar32 character = 0;
    U8_NEXT(sample.data(), at, size, character);
    if (character >= 0x80) ++balance;
    if (character < 0) --balance;
  }
  return balance >= 0;
}

// ICU's answer. Where it has none the bytes are left as they are, which is safe and loses nothing.
// uchardet was turned down: it misread three in ten short English files saved in Windows-1252.
std::string detect(std::string_view sample) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), sample.size(), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  // A confidence of 10 says only that the bytes are possible.
  if (match == nullptr || ucsdet_getConfidence(match, &status) <= 10) return std::string(kUtf8);
  const std::string_view name = ucsdet_getName(match, &status);
  return std::string(name == "ISO-8859-1" ? "windows-1252" : name);  // Its superset, for a curly quote further on.
}

// ICU looks only at the first 8000 bytes of a sample, so they must hold the ones in question.
std::string_view from_near_first_accent(std::string_view sample) {
  const size_t first = std::ranges::find_if(sample, [](char byte) { return (byte & 0x80) != 0; }) - sample.begin();
  return sample.substr(first - std::min<size_t>(first, 2000));
}

}  // namespace

struct Converter::State {
  IcuConverter from;
  IcuConverter to;
  std::array<UChar, 1024> pivot{};
  UChar* pivot_begin = pivot.data();
  UChar* pivot_end = pivot.data();
};

Converter::Converter(std::string_view from, std::string_view to)
    : state_(new State{open_converter(from), open_converter(to)}) {}

Converter::~Converter() = default;

bool Converter::convert(std::string_view bytes, bool last, std::string& out) {
  const char* next = bytes.empty() ? "" : bytes.data();  // ICU refuses a null pointer.
  const char* const end = next + bytes.size();
  UErrorCode status = U_ZERO_ERROR;
  do {
    std::array<char, 16 << 10> chunk;
    char* made = chunk.data();
    status = U_ZERO_ERROR;
    ucnv_convertEx(state_->to.get(), state_->from.get(), &made, chunk.data() + chunk.size(), &next, end,
                   state_->pivot.data(), &state_->pivot_begin, &state_->pivot_end,
                   state_->pivot.data() + state_->pivot.size(), /*reset=*/0, static_cast<UBool>(last), &status);
    out.append(chunk.data(), made);
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  return U_SUCCESS(status) != 0;
}

Decoder::Decoder(std::unique_ptr<Source> bytes, std::string_view encoding) : bytes_(std::move(bytes)) {
  const std::string_view start = bytes_->peek(4);
  UErrorCode status = U_ZERO_ERROR;
  int32_t mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(start.data(), start.size(), &mark_size, &status);
  // The rarer signatures, such as UTF-7's, can be the start of ordinary text.
  had_mark_ = marked != nullptr && std::string_view(marked).starts_with("UTF-") && marked != "UTF-7"sv;
  if (had_mark_) {
    std::array<char, 4> mark{};
    bytes_->read(mark.data(), mark_size);
  }
  // "UTF-16" leaves the byte order to the mark.
  const bool overruled = !encoding.empty() && !(had_mark_ && ucnv_getMinCharSize(open_converter(encoding).get()) > 1);
  if (overruled) {
    use(encoding);
  } else if (had_mark_) {
    use(marked);
  } else if (start.substr(0, 2).find('\0') != std::string_view::npos) {
    use(detect(start));  // UTF-16 may have no byte above ASCII.
  }
}

void Decoder::use(std::string_view encoding) {
  encoding_ = ucnv_compareNames(std::string(encoding).c_str(), "utf8") == 0 ? kUtf8 : encoding;
  if (encoding_ != kUtf8) converter_ = std::make_unique<Converter>(encoding_, kUtf8);
}

size_t Decoder::produce(char* into, size_t room) {
  while (converted_.empty()) {
    const std::string_view bytes(into, bytes_->read(into, room));
    if (encoding_.empty() && !is_ascii(bytes)) {
      bytes_->put_back(bytes);
      const std::string_view sample = bytes_->peek(bytes.size() + kSampleSize);
      use(is_mostly_utf8(sample) ? std::string(kUtf8) : detect(from_near_first_accent(sample)));
      continue;
    }
    if (!converter_) return bytes.size();
    if (!converter_->convert(bytes, bytes.empty(), converted_)) {
      throw Error(fmt::format("it is cut short or is not all {} text; name its encoding with --encoding", encoding_));
    }
    if (bytes.empty()) break;
  }
  const size_t count = converted_.copy(into, room);
  converted_.erase(0, count);
  return count;
}

}  // namespace seemly::records
