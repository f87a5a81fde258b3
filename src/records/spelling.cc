#include "records/spelling.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace seemly::records {

std::string normalised(std::string_view text) {
  std::string result;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = is_ascii(text) ? nullptr : icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (normaliser == nullptr) {
    std::ranges::transform(text, std::back_inserter(result), to_lower);
  } else {
    icu::StringByteSink<std::string> sink(&result);
    normaliser->normalizeUTF8(0, {text.data(), static_cast<int32_t>(text.size())}, sink, nullptr, status);
  }
  return result;
}

std::string fold(std::string_view text) {
  std::string folded;
  for (const char byte : normalised(text)) {
    if (is_digit(byte) || (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0) folded += byte;
  }
  return folded;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || !std::isfinite(number)) return std::nullopt;
  const size_t used = end - text.data();
  if (used == text.size()) return number;
  if (text[used] != ',' || text.find('.') != std::string_view::npos) return std::nullopt;
  std::string with_point(text);
  with_point[used] = '.';
  return parse_number(with_point);
}

std::string excerpt(std::string_view text) {
  size_t size = std::min<size_t>(text.size(), 40);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  std::string shown(text.substr(0, size));
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  std::replace_if(shown.begin(), shown.end(), is_control, ' ');
  return "'" + shown + (size < text.size() ? "...'" : "'");
}

}  // namespace seemly::records
