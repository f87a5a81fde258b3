#ifndef SEEMLY_DATASET_SPANS_H_
#define SEEMLY_DATASET_SPANS_H_

#include <string_view>
#include <vector>

#include "seemly/result.h"

namespace seemly::dataset {

// Reads [[begin, end, score], ...], [[begin, end], ...] or [offset, ...], all in code points of `text`, as spans of
// bytes in order. Neighbouring offsets join, and a span without a score has 1. Throws Error for anything else.
std::vector<Span> parse_spans(std::string_view list, std::string_view text);

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_SPANS_H_
