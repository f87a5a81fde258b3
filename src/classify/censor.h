#ifndef SEEMLY_CLASSIFY_CENSOR_H_
#define SEEMLY_CLASSIFY_CENSOR_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "seemly/classifier.h"

namespace seemly {

// Sets `censored` to the text with its spans masked, and `moved`, if given, to where the spans then lie.
void write_censored(std::string_view text, std::span<const Span> spans, const Mask& mask, std::string& censored,
                    std::vector<Span>* moved = nullptr);

// Widens a span to whole characters as a reader sees them.
Span whole_characters(std::string_view text, Span span);

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_CENSOR_H_
