#include "records/json_string.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <map>

#include "base/number.h"

namespace seemly::records {
namespace {

void append_escape(char byte, std::string& out) {
  const size_t known = std::string_view("\"\\\n\r\t").find(byte);
  if (known != std::string_view::npos) {
    out += {'\\', "\"\\nrt"[known]};
  } else {
    constexpr char kHex[] = "0123456789abcdef";
    out += {'\\', 'u', '0', '0', kHex[byte >> 4], kHex[byte & 0xF]};
  }
}

// The characters that a string has escaped, each with its escape.
using Spellings = std::map<UChar32, std::string_view>;

Spellings spellings_in(const Value& string) {
  Spellings spellings;
  if (string.kind != Value::Kind::kString) return spellings;
  size_t in_text = 0;
  for (size_t in_raw = 1, escape = 0; (escape = string.raw.find('\\', in_raw)) != std::string_view::npos;) {
    in_text += escape - in_raw;
    UChar32 character = 0;
    U8_NEXT(string.text.data(), in_text, string.text.size(), character);
    const size_t size = string.raw[escape + 1] != 'u' ? 2 : character > 0xFFFF ? 12 : 6;
    spellings.emplace(character, string.raw.substr(escape, size));
    in_raw = escape + size;
  }
  return spellings;
}

void append_string(std::string_view text, const Spellings& spellings, std::string& out) {
  out += '"';
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    UChar32 character = 0;
    U8_NEXT(text.data(), at, text.size(), character);
    const auto spelling = spellings.find(character);
    if (spelling == spellings.end() && character >= ' ' && character != '"' && character != '\\') continue;
    out.append(text, copied, begin - copied);
    copied = at;
    if (spelling != spellings.end()) {
      out += spelling->second;
    } else if (character < 0) {
      out += "\uFFFD";
    } else {
      append_escape(text[begin], out);
    }
  }
  out.append(text, copied) += '"';
}

}  // namespace

void append_json_string(std::string_view text, std::string& out) { append_string(text, {}, out); }

void append_json_string_like(const Value& original, std::string_view text, std::string& out) {
  append_string(text, spellings_in(original), out);
}

std::string without_lone_surrogates(std::string_view json) {
  const auto unit_at = [&](size_t at) {
    return json.substr(at, 2) == "\\u" ? number_in<uint16_t>(json.substr(at + 2, 4), 16).value_or(0) : 0;
  };
  std::string repaired(json);
  for (size_t at = 0; (at = json.find('\\', at)) != std::string_view::npos; at += 2) {
    if (U16_IS_LEAD(unit_at(at)) && U16_IS_TRAIL(unit_at(at + 6))) {
      at += 6;
    } else if (U16_IS_SURROGATE(unit_at(at))) {
      repaired.replace(at + 2, 4, "fffd");
    }
  }
  return repaired;
}

}  // namespace seemly::records
