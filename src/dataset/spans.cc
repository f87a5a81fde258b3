#include "dataset/spans.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::dataset {
namespace {

class ListParser {
 public:
  ListParser(std::string_view list, size_t characters) : list_(list), rest_(list), characters_(characters) {}

  std::vector<Span> parse() {
    std::vector<Span> spans;
    expect('[');
    if (!take(']')) {
      do {
        add_item(spans);
      } while (take(','));
      expect(']');
    }
    if (!records::trim(rest_).empty()) fail();
    return spans;
  }

 private:
  void add_item(std::vector<Span>& spans) {
    if (!take('[')) {
      const size_t begin = offset(1);
      if (spans.empty() || spans.back().end != begin) spans.push_back({begin, begin, 1});
      ++spans.back().end;
      return;
    }
    Span span{.begin = offset(0), .score = 1};
    expect(',');
    span.end = offset(0);
    if (take(',')) span.score = static_cast<float>(number());
    expect(']');
    if (span.end < span.begin || span.score > 1) fail();
    if (span.end > span.begin) spans.push_back(span);
  }

  // An offset with room for this many characters after it.
  size_t offset(size_t room) {
    const double value = number();
    if (value != std::floor(value)) fail();
    if (value + static_cast<double>(room) > static_cast<double>(characters_)) {
      throw Error(
          fmt::format("the span offset {} lies outside the text, which has {} characters; offsets count code "
                      "points from 0",
                      value, characters_));
    }
    return static_cast<size_t>(value);
  }

  double number() {
    rest_ = records::trim(rest_);
    double value = 0;
    const auto [end, failure] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (failure != std::errc() || !(value >= 0)) fail();
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  bool take(char mark) {
    rest_ = records::trim(rest_);
    const bool found = rest_.starts_with(mark);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  void expect(char mark) {
    if (!take(mark)) fail();
  }

  [[noreturn]] void fail() const {
    throw Error(
        fmt::format("the spans are {}; expected [[begin, end], ...], [[begin, end, score], ...] or a list of "
                    "offsets",
                    records::excerpt(list_)));
  }

  std::string_view list_;
  std::string_view rest_;
  size_t characters_;
};

}  // namespace

std::vector<Span> parse_spans(std::string_view list, std::string_view text) {
  if (list == "[]") return {};
  std::vector<size_t> starts;
  starts.reserve(text.size() + 1);
  for (size_t at = 0; at < text.size(); ++at) {
    if ((text[at] & 0xC0) != 0x80) starts.push_back(at);
  }
  std::vector<Span> spans = ListParser(list, starts.size()).parse();
  starts.push_back(text.size());
  for (Span& span : spans) span = {starts[span.begin], starts[span.end], span.score};
  std::ranges::stable_sort(spans, {}, &Span::begin);
  return spans;
}

}  // namespace seemly::dataset
