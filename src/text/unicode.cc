#include "text/unicode.h"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>

#include <atomic>
#include <bit>

#include "seemly/error.h"

namespace seemly::text {
namespace {

constexpr char32_t kZeroWidthJoiner = 0x200D;

// Runs an ICU call that can fail only if ICU's own data is missing.
template <typename Call>
auto checked(const Call& call) {
  UErrorCode status = U_ZERO_ERROR;
  auto result = call(status);
  if (U_FAILURE(status)) throw Error(fmt::format("the ICU library failed: {}", u_errorName(status)));
  return result;
}

const icu::Normalizer2& case_folder() {
  static const icu::Normalizer2* const folder = checked(icu::Normalizer2::getNFKCCasefoldInstance);
  return *folder;
}

char as_ascii(const icu::UnicodeString& text) {
  return text.length() == 1 && text[0] > ' ' && text[0] < 0x7F ? to_lower(static_cast<char>(text[0])) : '\0';
}

// Small capitals, squared letters and letters with strokes have no decomposition, but their names tell.
char letter_in_name(UChar32 code) {
  char buffer[128];
  const int32_t size = checked(
      [&](UErrorCode& status) { return u_charName(code, U_UNICODE_CHAR_NAME, buffer, sizeof buffer, &status); });
  std::string_view name(buffer, size);
  if (name.find("LATIN ") == std::string_view::npos && !name.starts_with("REGIONAL INDICATOR")) return 0;
  name = name.substr(0, name.find(" WITH "));
  return name.size() > 2 && name[name.size() - 2] == ' ' ? to_lower(name.back()) : '\0';
}

char confusable_letter(UChar32 code) {
  static const USpoofChecker* const checker = checked([](UErrorCode& status) { return uspoof_open(&status); });
  icu::UnicodeString skeleton;
  checked([&](UErrorCode& status) {
    return &uspoof_getSkeletonUnicodeString(checker, 0, icu::UnicodeString(code), skeleton, &status);
  });
  // Skeletons write m as rn and I as l.
  if (skeleton == u"rn") return 'm';
  if (skeleton == u"l" && u_isupper(code)) return 'i';
  const char ascii = as_ascii(skeleton);
  return is_lower(ascii) ? ascii : '\0';
}

char look_alike_letter(UChar32 code) {
  const icu::Normalizer2* decomposer = checked(icu::Normalizer2::getNFKDInstance);
  icu::UnicodeString parts;
  if (decomposer->getDecomposition(code, parts) && u_getCombiningClass(parts.char32At(1)) != 0) {
    code = parts.char32At(0);
  }
  if (code < 0x80) return to_lower(static_cast<char>(code));
  if (const char named = letter_in_name(code)) return named;
  if (const char confusable = confusable_letter(code)) return confusable;
  return confusable_letter(u_toupper(code));
}

bool is_apostrophe(UChar32 code) {
  return code == U'’' || code == U'‘' || code == U'ʼ' || code == U'´' || code == U'′' || code == 0x92;
}

bool written_without_spaces(UChar32 code) {
  const UScriptCode script = checked([&](UErrorCode& status) { return uscript_getScript(code, &status); });
  return script != USCRIPT_HANGUL && uscript_breaksBetweenLetters(script);
}

Traits look_up(UChar32 code) {
  if (is_apostrophe(code)) return kAsciiTraits['\''];
  if (code == U'¡') return kAsciiTraits['!'];
  if (u_isUWhiteSpace(code)) return {Kind::kSpace};
  const uint32_t category = U_GET_GC_MASK(code);
  if ((category & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CS_MASK)) != 0 ||
      u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) ||
      u_hasBinaryProperty(code, UCHAR_EMOJI_MODIFIER)) {
    return {Kind::kInvisible};
  }
  if ((category & U_GC_M_MASK) != 0) return {Kind::kMark};

  const bool capital = u_isUUppercase(code);
  const char folded = as_ascii(checked([&](UErrorCode& status) { return case_folder().normalize(code, status); }));
  if (folded != 0) return {kAsciiTraits[folded].kind, folded, capital, true};
  if ((category & U_GC_SO_MASK) != 0) {
    if (const char letter = letter_in_name(code)) return {Kind::kLetter, letter, false, true};
  }
  if (u_hasBinaryProperty(code, UCHAR_EXTENDED_PICTOGRAPHIC)) return {Kind::kSolitary};
  if ((category & U_GC_ND_MASK) != 0) return {Kind::kDigit};
  if ((category & U_GC_L_MASK) == 0) return {Kind::kPunctuation};
  if (written_without_spaces(code)) return {Kind::kSolitary};
  return {Kind::kLetter, look_alike_letter(code), capital, uscript_hasScript(code, USCRIPT_LATIN) != 0};
}

}  // namespace

Traits traits_of(char32_t code) {
  if (code < kAsciiTraits.size()) return kAsciiTraits[code];
  // Filled on first sight, so that start-up is free and only the pages of the scripts in use are touched.
  // Zero means not yet known; threads that race write the same value.
  constexpr uint32_t kKnown = uint32_t{1} << 31;
  static std::atomic<uint32_t> known[UCHAR_MAX_VALUE + 1];
  uint32_t packed = known[code].load(std::memory_order_relaxed);
  if (packed == 0) {
    packed = std::bit_cast<uint32_t>(look_up(static_cast<UChar32>(code))) | kKnown;
    known[code].store(packed, std::memory_order_relaxed);
  }
  return std::bit_cast<Traits>(packed & ~kKnown);
}

void fold(Characters characters, std::string& spelling) {
  spelling.resize(characters.size() * U8_MAX_LENGTH);
  size_t size = 0;
  for (const Character& character : characters) {
    if (character.code < 0x80 || character.kind == Kind::kSign) {
      spelling[size++] = character.ascii;
    } else {
      U8_APPEND_UNSAFE(spelling.data(), size, character.code);
    }
  }
  spelling.resize(size);
  if (size == characters.size()) return;

  spelling = checked([&](UErrorCode& status) {
    std::string folded;
    icu::StringByteSink<std::string> sink(&folded);
    case_folder().normalizeUTF8(0, spelling, sink, nullptr, status);
    return folded;
  });
}

bool extends(const Character& previous, const Character& next) {
  if (next.kind == Kind::kMark) return true;
  if (next.kind == Kind::kSolitary) return previous.code == kZeroWidthJoiner;
  if (next.kind != Kind::kInvisible) return false;
  const int32_t role = u_getIntPropertyValue(static_cast<UChar32>(next.code), UCHAR_GRAPHEME_CLUSTER_BREAK);
  return role == U_GCB_EXTEND || role == U_GCB_ZWJ;
}

}  // namespace seemly::text
