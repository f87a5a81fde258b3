#include "cli/terminal.h"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>
#include <unistd.h>

#include <cstdlib>

namespace seemly::cli {

std::string printable(std::string_view text, bool keep_lines) {
  std::string shown;
  for (size_t end = 0; end < text.size();) {
    const size_t begin = end;
    UChar32 code = 0;
    U8_NEXT(text.data(), end, text.size(), code);
    if (code == '\n') {
      shown += keep_lines ? "\n" : "\\n";
    } else if (code < 0 || (code < 0x80 && u_iscntrl(code))) {
      for (const char byte : text.substr(begin, end - begin))
        shown += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
    } else if (u_charType(code) == U_CONTROL_CHAR || u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text.substr(begin, end - begin);
    }
  }
  return shown;
}

void say(std::string_view message) { std::fputs(("seemly: " + printable(message) + "\n").c_str(), stderr); }

bool colour_wanted() {
  const char* refusal = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
}

}  // namespace seemly::cli
