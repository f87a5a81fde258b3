#ifndef SEEMLY_BASE_NUMBER_H_
#define SEEMLY_BASE_NUMBER_H_

#include <charconv>
#include <optional>
#include <string_view>

namespace seemly {

// The number that all of `text` spells, if it fits. A whole number may be given a base.
template <typename Number, typename... Base>
std::optional<Number> number_in(std::string_view text, Base... base) {
  Number number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace seemly

#endif  // SEEMLY_BASE_NUMBER_H_
