#ifndef SEEMLY_CLASSIFY_SPANS_H_
#define SEEMLY_CLASSIFY_SPANS_H_

#include <span>
#include <string_view>

#include "classify/scorer.h"
#include "classify/verdict.h"

namespace seemly {

// Fills in the spans of the flagged results, and every result's reason.
//
// Spans are the words that score as offensive, and then the likeliest of the rest for as long as the text, with
// its spans masked, would still be flagged. So a censored text is clean, and censoring it again changes nothing.
void find_spans(const Scorer& scorer, const Verdict& verdict, std::span<const std::string_view> texts,
                std::span<Result> results);

}  // namespace seemly

#endif  // SEEMLY_CLASSIFY_SPANS_H_
