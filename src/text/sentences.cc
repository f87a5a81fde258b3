#include "text/sentences.h"

#include <algorithm>
#include <array>

#include "text/characters.h"
#include "text/markup.h"

namespace seemly::text {
namespace {

constexpr uint32_t kWindowOverlap = 8;
constexpr std::string_view kSpaces = " \t\n\v\f\r";
constexpr std::string_view kWideStops[] = {"。", "！", "？", "؟", "।"};
constexpr std::string_view kAbbreviations[] = {"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "vs"};

// A byte of everything that can end a sentence.
constexpr std::array<bool, 256> kMayEnd = [] {
  std::array<bool, 256> table{};
  for (const char stop : std::string_view(".!?\n\r<")) table[stop] = true;
  for (const std::string_view stop : kWideStops) table[static_cast<uint8_t>(stop.back())] = true;
  return table;
}();

// Quotation marks, brackets and Markdown's emphasis may follow a stop.
size_t after_closers(std::string_view text, size_t position) {
  constexpr std::string_view kClosers[] = {"\"", "'", ")", "]", "*", "_", "”", "’", "»"};
  while (position < text.size() && !is_space(text[position])) {
    const auto* closer = std::find_if(std::begin(kClosers), std::end(kClosers),
                                      [&](auto mark) { return text.substr(position).starts_with(mark); });
    if (closer == std::end(kClosers)) break;
    position += closer->size();
  }
  return position;
}

// Initials count too, which keeps "i. d. i. o. t" in one piece.
bool ends_with_abbreviation(std::string_view text) {
  size_t size = 0;
  while (size < text.size() && size <= 4 &&
         (is_alphanumeric(text[text.size() - 1 - size]) || text[text.size() - 1 - size] == '\''))
    ++size;
  const std::string_view word = text.substr(text.size() - size);
  return (size == 1 && !is_digit(word[0])) ||
         std::count(std::begin(kAbbreviations), std::end(kAbbreviations), word) > 0;
}

}  // namespace

size_t sentence_end(std::string_view text, size_t begin) {
  for (size_t last = begin; last < text.size(); ++last) {
    const char c = text[last];
    if (!kMayEnd[static_cast<uint8_t>(c)]) continue;
    const std::string_view so_far = text.substr(0, last + 1);
    if (c == '\n' || c == '\r') {
      if (last > begin) return last;
    } else if (c == '<') {
      const std::string_view rest = text.substr(last);
      const auto tag = read_tag(rest);
      if (tag && tag->breaks_line && (rest[1] == '/' || rest.starts_with("<br"))) return last + tag->size;
      if (tag) last += tag->size - 1;
    } else if (is_continuation(c)) {
      if (std::any_of(std::begin(kWideStops), std::end(kWideStops),
                      [&](auto stop) { return so_far.ends_with(stop); })) {
        return last + 1;
      }
    } else {
      const size_t end = after_closers(text, last + 1);
      if ((end == text.size() || is_space(text[end])) && !(c == '.' && ends_with_abbreviation(text.substr(0, last)))) {
        return end;
      }
    }
  }
  return text.size();
}

std::vector<std::string_view> split_sentences(std::string_view text) {
  std::vector<std::string_view> sentences;
  for (size_t begin = text.find_first_not_of(kSpaces); begin != std::string_view::npos;) {
    const size_t end = sentence_end(text, begin);
    const std::string_view sentence = text.substr(begin, end - begin);
    sentences.push_back(sentence.substr(0, sentence.find_last_not_of(kSpaces) + 1));
    begin = text.find_first_not_of(kSpaces, end);
  }
  return sentences;
}

std::string_view first_passage(std::string_view text, size_t limit) {
  if (text.size() <= limit) return text;
  const std::string_view allowed = text.substr(0, limit);
  const size_t search_from = limit - limit / 8;
  size_t end = sentence_end(allowed, search_from);
  if (end == limit) end = allowed.find_last_of(kSpaces);
  if (end == std::string_view::npos || end < search_from) {
    end = limit;
    while (end > search_from && is_continuation(text[end])) --end;
  }
  return text.substr(0, end);
}

void add_windows(std::string_view text, std::span<const Word> words, bool whole, uint32_t offset,
                 std::vector<Window>& windows) {
  const uint32_t count = words.size();
  if (count == 0 || (whole && count <= kWindowWords)) return windows.push_back({offset, offset + count});
  for (uint32_t begin = 0, end = 1; begin < count; begin = end++) {
    const size_t stop = sentence_end(text, words[begin].begin);
    while (end < count && words[end].begin < stop) ++end;
    for (; end - begin > kWindowWords; begin += kWindowWords - kWindowOverlap) {
      windows.push_back({offset + begin, static_cast<uint32_t>(offset + begin + kWindowWords)});
    }
    windows.push_back({offset + begin, offset + end});
  }
}

}  // namespace seemly::text
