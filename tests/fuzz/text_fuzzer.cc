// Input: choices of policy and of extra check, then a text.
#include <unicode/utf8.h>

#include "fuzz/result_rules.h"

namespace seemly::fuzz {
namespace {

bool is_utf8(std::string_view text) {
  UChar32 character = 0;
  for (size_t at = 0; at < text.size() && character >= 0;) U8_NEXT(text.data(), at, text.size(), character);
  return character >= 0;
}

void check_masks(std::string_view text, const Result& result) {
  for (const Mask& mask : {Mask{.character = "█"}, Mask{.keep_first = true}, Mask{.replacement = "[removed]"}}) {
    const std::string censored = censor(text, result.spans, mask);
    const std::string_view before = text.substr(0, result.spans.empty() ? text.size() : result.spans.front().begin);
    const std::string_view after = text.substr(result.spans.empty() ? 0 : result.spans.back().end);
    require(censored.starts_with(before) && censored.ends_with(after), "censoring changes only spans");
    require(is_utf8(censored) || !is_utf8(text), "no character is cut in two");
  }
}

// Its neighbours end and begin in ways that would join up with it if a batch were read as one text.
void check_in_batch(const Classifier& classifier, std::string_view text, const Result& alone) {
  const std::vector<std::string_view> texts = {"a <b i d \xE2\x82", text, "\x80 i o t>", text};
  std::vector<Result> results;
  classifier.classify(texts, results, {.spans = true});
  for (const Result& result : {results[1], results[3]}) {
    require(result.scores == alone.scores && result.spans == alone.spans && result.unfamiliar == alone.unfamiliar,
            "a result depends on nothing but its text");
  }
}

// Inputs are kept short for speed, so this one is put where a long text is cut into passages.
void check_across_passages(const Classifier& classifier, std::string_view text) {
  constexpr size_t kPassageBytes = 32 << 10;
  const std::string longer = std::string(kPassageBytes - text.size() / 2 % kPassageBytes, ' ').append(text);
  checked_result(classifier, longer, /*sentences=*/false);
}

}  // namespace

void try_input(std::string_view input) {
  static const Classifier kClassifiers[] = {
      Classifier(), Classifier(Policy{{}, {"stupid", "kill steal"}, {"nice day", "zorblax", "Bob", "😀", "1234"}}),
      Classifier(Policy{{{"offensive", 0.02F, ""}}, {}, {}})};
  const Classifier& classifier = kClassifiers[take_choice(input, std::size(kClassifiers))];
  const size_t extra = take_choice(input, 64);
  const Result result = checked_result(classifier, input, /*sentences=*/extra % 4 == 0);
  if (extra % 4 == 1) check_masks(input, result);
  if (extra % 4 == 2) check_in_batch(classifier, input, result);
  if (extra % 4 == 3) {
    require(classifier.classify(censor(input, result.spans)).flagged == false, "censored text is never flagged");
  }
  if (extra == 60) check_across_passages(classifier, input);
}

}  // namespace seemly::fuzz
