#include "text/markup.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/number.h"
#include "text/characters.h"
#include "text/hash.h"

namespace seemly::text {
namespace {

constexpr size_t kLongestName = 16;
constexpr size_t kLongestTag = 2048;
constexpr size_t kLongestHost = 64;

// Lower-case names, given with spaces between them and kept as numbers.
class Names {
 public:
  consteval Names(const char* list) {  // NOLINT(google-explicit-constructor)
    for (std::string_view rest = list; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      keys_.at(size_++) = key_of(name);
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  }

  bool contain(std::string_view name) const {
    return name.size() <= kLongestName && std::count(keys_.begin(), keys_.begin() + size_, key_of(name)) > 0;
  }

 private:
  static constexpr uint64_t key_of(std::string_view name) {
    uint64_t key = 0;
    for (const char letter : name) key = (key + to_lower(letter)) * kGoldenRatio;
    return key;
  }

  std::array<uint64_t, 56> keys_{};
  size_t size_ = 0;
};

constexpr Names kInlineTags =
    "a abbr b bdi bdo big cite code color del dfn em email font i ins kbd mark q s samp size small span spoiler "
    "strike strong sub sup time tt u url var wbr";
constexpr Names kBlockTags =
    "article aside blockquote body br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 "
    "head header hr html iframe img left li list nav ol p pre quote right section summary table tbody td th thead "
    "title tr ul video youtube";
constexpr Names kSilentAttributes =
    "align border class color colspan dir face height href id lang loading name rel role rowspan size src srcset "
    "style tabindex target type width";
constexpr Names kBareAttributes = "allowfullscreen controls disabled download hidden open";
constexpr Names kTagsWithSilentValue = "color email font img list size url";
constexpr Names kPunctuationEntities =
    "bull copy deg euro gt hellip laquo ldquo lt mdash middot ndash pound quot raquo rdquo reg times trade";
constexpr Names kApostropheEntities = "apos lsquo rsquo";
constexpr Names kSpaceEntities = "emsp ensp nbsp thinsp";
constexpr Names kInvisibleEntities = "lrm rlm shy zerowidthspace zwj zwnj";
constexpr Names kWebPrefixes = "www";
constexpr Names kAccents = "acute caron cedil circ grave ring slash tilde uml";
constexpr Names kSchemes = "ftp http https";
constexpr Names kDomains = "com edu gov net org";
constexpr Names kDomainsBeforePath = "ai app au be ca co de dev eu fr gg gl info io ly me nl nz ru tv uk us";

// Removes and returns the leading characters that `wanted` accepts.
template <typename Predicate>
std::string_view take_while(std::string_view& text, const Predicate& wanted) {
  size_t size = 0;
  while (size < text.size() && wanted(text[size])) ++size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::optional<char32_t> numbered_entity(std::string_view number) {
  const int base = take(number, "x") || take(number, "X") ? 16 : 10;
  const auto code = number_in<uint32_t>(number, base);
  if (!code || *code > 0x10FFFF) return std::nullopt;
  return *code;
}

std::optional<char32_t> named_entity(std::string_view name) {
  if (name == "amp") return U'&';
  if (kApostropheEntities.contain(name)) return U'\'';
  if (kSpaceEntities.contain(name)) return U' ';
  if (kInvisibleEntities.contain(name)) return U'\u200B';
  if (kPunctuationEntities.contain(name)) return U'"';
  if (!name.empty() && kAccents.contain(name.substr(1))) return name[0];
  return std::nullopt;
}

// Stopping at the next opening bracket keeps a text of unclosed tags linear.
std::optional<std::string_view> take_value(std::string_view& text) {
  for (const std::string_view quote : {"\"", "'"}) {
    if (!take(text, quote)) continue;
    const std::string_view value = take_while(text, [&](char c) { return c != quote[0] && c != '<' && c != '['; });
    return take(text, quote) ? std::optional(value) : std::nullopt;
  }
  return take_while(text, [](char c) { return !is_space(c) && c != '<' && c != '>' && c != '[' && c != ']'; });
}

bool take_html_attributes(std::string_view& text, std::string_view& prose) {
  for (;;) {
    const bool spaced = !take_while(text, is_space).empty();
    if (take(text, ">") || take(text, "/>")) return true;
    const std::string_view name = take_while(text, [](char c) { return is_alphanumeric(c) || c == '-'; });
    if (!spaced || name.empty()) return false;
    if (kBareAttributes.contain(name) && !text.starts_with('=')) continue;
    take_while(text, is_space);
    if (!take(text, "=")) return false;
    take_while(text, is_space);
    const auto value = take_value(text);
    if (!value) return false;
    if (!kSilentAttributes.contain(name) && !name.starts_with("data-") && value->size() > prose.size()) prose = *value;
  }
}

bool take_bbcode_value(std::string_view name, std::string_view& text, std::string_view& prose) {
  if (take(text, "=")) {
    const auto value = take_value(text);
    if (!value) return false;
    if (!kTagsWithSilentValue.contain(name)) prose = *value;
  }
  return take(text, "]");
}

bool take_comment(std::string_view& text, std::string_view& prose) {
  prose = take_while(text, [](char c) { return c != '<' && c != '[' && c != '>'; });
  if (!prose.ends_with("--") || !take(text, ">")) return false;
  prose.remove_suffix(2);
  return true;
}

// Takes "https:", or a host name that people would know for one.
bool take_start_of_link(std::string_view& text) {
  std::string_view rest = text.substr(0, kLongestHost);
  const auto take_label = [&] { return take_while(rest, [](char c) { return is_alphanumeric(c) || c == '-'; }); };
  const std::string_view first = take_label();
  const bool scheme = rest.starts_with("://") && take(rest, ":");
  std::string_view last;
  while (rest.size() > 1 && rest[0] == '.' && is_alphanumeric(rest[1])) {
    rest.remove_prefix(1);
    last = take_label();
  }
  text.remove_prefix(rest.data() - text.data());
  if (scheme) return kSchemes.contain(first);
  return !last.empty() && (kWebPrefixes.contain(first) || kDomains.contain(last) ||
                           (text.starts_with('/') && kDomainsBeforePath.contain(last)));
}

}  // namespace

std::optional<Entity> read_entity(std::string_view text) {
  std::string_view rest = text.substr(1, kLongestName + 2);
  const bool numbered = take(rest, "#");
  const std::string_view name = take_while(rest, is_alphanumeric);
  if (!take(rest, ";")) return std::nullopt;
  const std::optional<char32_t> code = numbered ? numbered_entity(name) : named_entity(name);
  if (!code) return std::nullopt;
  return Entity{*code, static_cast<uint32_t>(rest.data() - text.data())};
}

std::optional<Tag> read_tag(std::string_view text) {
  std::string_view rest = text.substr(0, kLongestTag);
  std::string_view prose;
  const auto tag = [&](bool breaks_line) {
    return Tag{breaks_line, static_cast<uint32_t>(rest.data() - text.data()), prose};
  };
  if (take(rest, "<!--")) return take_comment(rest, prose) ? std::optional(tag(false)) : std::nullopt;
  if (take(rest, "\x1B[")) {
    take_while(rest, [](char c) { return is_digit(c) || c == ';'; });
    return take(rest, "m") ? std::optional(tag(false)) : std::nullopt;
  }
  const bool html = take(rest, "<");
  if (!html && !take(rest, "[")) return std::nullopt;
  take(rest, "/");
  const std::string_view name = take_while(rest, is_alphanumeric);
  const bool block = kBlockTags.contain(name);
  if (!block && !kInlineTags.contain(name)) return std::nullopt;
  if (!(html ? take_html_attributes(rest, prose) : take_bbcode_value(name, rest, prose))) return std::nullopt;
  return tag(block);
}

uint32_t link_size(std::string_view text, bool expected) {
  std::string_view rest = text;
  if (!expected && !take_start_of_link(rest)) return 0;
  const bool goes_on = rest.size() > 1 && (rest[0] == '/' || (rest[0] == ':' && is_digit(rest[1])));
  int open = 0;
  const auto in_path = [&](char c) {
    open += c == '(' ? 1 : c == ')' ? -1 : 0;
    return open >= 0 && c > ' ' && c < '\x7F' && c != '<' && c != '>' && c != '[' && c != ']' && c != '"' && c != '|' &&
           c != '`';
  };
  if (expected || goes_on) take_while(rest, in_path);
  const std::string_view link(text.data(), rest.data());
  if (expected && (!rest.starts_with(')') || link.find('/') == std::string_view::npos)) return 0;
  return link.find_last_not_of(".,!?:;'*") + 1;
}

}  // namespace seemly::text
