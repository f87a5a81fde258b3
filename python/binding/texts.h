#ifndef SEEMLY_BINDING_TEXTS_H_
#define SEEMLY_BINDING_TEXTS_H_

#include <nanobind/nanobind.h>

#include <optional>
#include <span>
#include <string_view>

#include "arrow_input.h"

namespace seemly::binding {

namespace nb = nanobind;

// The UTF-8 of a str, which lasts as long as it does. For None, NaN, and pandas' NA and NaT, a view without data.
// Anything else is refused, in a message that names the row if there is one.
std::string_view text_of(nb::handle value, std::optional<size_t> row = std::nullopt);

nb::object string_of(std::string_view utf8);

// Texts that can be read without Python's lock, whatever other threads do to their source meanwhile.
class Texts {
 public:
  // From an Arrow column or an iterable of what text_of() takes.
  explicit Texts(nb::handle source);

  std::span<const std::string_view> views() const { return views_; }

  // The str in a row that is not null.
  nb::object string(size_t row) const;

 private:
  nb::object strings_;  // A tuple, unless the source is Arrow.
  ArrowColumn column_;
  Table<std::string_view> views_;
};

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_TEXTS_H_
