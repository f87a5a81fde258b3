#include "server/language.h"

#include <cstdio>  // CLD2's header needs it first.
// clang-format off
#include <cld2/public/compact_lang_det.h>
// clang-format on

#include "server/http.h"

namespace seemly::server {
namespace {

constexpr int kLeastPercent = 80;
constexpr int kLeastLetterBytes = 36;

}  // namespace

std::string_view detect_language(std::string_view text, bool unfamiliar, std::string_view usual) {
  if (!unfamiliar) return usual;
  CLD2::Language languages[3];
  int percents[3];
  double scores[3];
  int letter_bytes = 0;
  int valid_bytes = 0;
  bool reliable = false;
  CLD2::ExtDetectLanguageSummaryCheckUTF8(text.data(), static_cast<int>(text.size()), /*is_plain_text=*/true, nullptr,
                                          0, languages, percents, scores, nullptr, &letter_bytes, &reliable,
                                          &valid_bytes);
  if (!reliable || languages[0] == CLD2::UNKNOWN_LANGUAGE || percents[0] < kLeastPercent ||
      letter_bytes < kLeastLetterBytes)
    return usual;
  const std::string_view code = CLD2::LanguageCode(languages[0]);
  return code == "iw" ? "he" : code;  // CLD2 has the withdrawn code.
}

bool same_language(std::string_view a, std::string_view b) {
  return equal_ignoring_case(a.substr(0, a.find_first_of("-_")), b.substr(0, b.find_first_of("-_")));
}

}  // namespace seemly::server
