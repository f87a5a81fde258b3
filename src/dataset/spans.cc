#include "dataset/spans.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::dataset {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(std::string_view list) {
  throw Error(
      fmt::format("the spans are {}; expected [[begin, end], ...], [[begin, end, score], ...] or a list of offsets",
                  records::excerpt(list)));
}

std::vector<Span> spans_in_code_points(std::string_view list, size_t characters) {
  const auto number = [&](const Json& value) {
    if (!value.is_number() || value < 0) refuse(list);
    return value.get<double>();
  };
  // `room` is how many characters must follow it.
  const auto offset = [&](const Json& value, size_t room) {
    const double place = number(value);
    if (place != std::floor(place)) refuse(list);
    if (place + static_cast<double>(room) <= static_cast<double>(characters)) return static_cast<size_t>(place);
    throw Error(fmt::format(
        "the span offset {} lies outside the text, which has {} characters; offsets count code points from 0", place,
        characters));
  };
  const auto flat = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > 2) refuse(list);
    return true;
  };
  const Json items = Json::parse(list, flat, /*allow_exceptions=*/false);
  if (!items.is_array()) refuse(list);

  std::vector<Span> spans;
  for (const Json& item : items) {
    if (!item.is_array()) {
      const size_t begin = offset(item, 1);
      if (spans.empty() || spans.back().end != begin) spans.push_back({begin, begin, 1});
      ++spans.back().end;
      continue;
    }
    if (item.size() < 2 || item.size() > 3 || (item.size() == 3 && number(item[2]) > 1)) refuse(list);
    const Span span{offset(item[0], 0), offset(item[1], 0), item.size() == 3 ? item[2].get<float>() : 1};
    if (span.end < span.begin) refuse(list);
    if (span.end > span.begin) spans.push_back(span);
  }
  return spans;
}

}  // namespace

std::vector<Span> parse_spans(std::string_view list, std::string_view text) {
  if (list == "[]") return {};
  std::vector<size_t> starts;
  starts.reserve(text.size() + 1);
  for (size_t at = 0; at < text.size(); ++at) {
    if ((text[at] & 0xC0) != 0x80) starts.push_back(at);
  }
  std::vector<Span> spans = spans_in_code_points(list, starts.size());
  starts.push_back(text.size());
  for (Span& span : spans) span = {starts[span.begin], starts[span.end], span.score};
  std::ranges::stable_sort(spans, {}, &Span::begin);
  return spans;
}

}  // namespace seemly::dataset
