#include "classify/spans.h"

#include <algorithm>

#include "classify/censor.h"

namespace seemly {
namespace {

constexpr float kOffensiveWord = 0.5F;
// The first rounds add one word to each flagged part. Later ones double that, so that any text needs few rounds.
constexpr size_t kCarefulRounds = 4;

// A flagged text on its way to being clean.
struct Draft {
  size_t place;
  std::string censored;
  std::vector<Span> masks;  // Where the spans lie in `censored`.
};

// From each part, its offensive words, or more of its likeliest if those are fewer than `at_least`.
std::vector<Span> likeliest(Explanation explanation, size_t at_least) {
  std::vector<Span>& words = explanation.words;
  auto kept = words.begin();
  auto begin = words.begin();
  for (size_t part = 0; part <= explanation.part_starts.size(); ++part) {
    const auto end =
        part < explanation.part_starts.size() ? words.begin() + explanation.part_starts[part] : words.end();
    const size_t offensive = std::count_if(begin, end, [](const Span& word) { return word.score >= kOffensiveWord; });
    const auto last = begin + std::min<size_t>(std::max(offensive, at_least), end - begin);
    std::partial_sort(begin, last, end, [](const Span& a, const Span& b) {
      return a.score != b.score ? a.score > b.score : a.begin < b.begin;
    });
    kept = kept == begin ? last : std::copy(begin, last, kept);
    begin = end;
  }
  words.erase(kept, words.end());
  return std::move(words);
}

// A word of the censored text as a span of the original. One that reaches into a mask takes in all of it.
Span in_original(Span word, std::span<const Span> masks, std::span<const Span> spans) {
  const auto move = [&](size_t position, bool is_end) {
    const size_t passed =
        std::partition_point(masks.begin(), masks.end(), [&](const Span& mask) { return mask.begin < position; }) -
        masks.begin();
    if (passed == 0) return position;
    if (position >= masks[passed - 1].end) return spans[passed - 1].end + (position - masks[passed - 1].end);
    return is_end ? spans[passed - 1].end : spans[passed - 1].begin;
  };
  return {move(word.begin, false), move(word.end, true), word.score};
}

// A span that is already covered is not widened again, as one character can hold any number of joined emoji.
void widen_and_merge(std::string_view text, std::vector<Span>& spans) {
  std::sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) { return a.begin < b.begin; });
  size_t kept = 0;
  for (Span span : spans) {
    if (kept == 0 || span.end > spans[kept - 1].end) span = whole_characters(text, span);
    if (kept > 0 && span.begin <= spans[kept - 1].end) {
      Span& last = spans[kept - 1];
      last = {last.begin, std::max(last.end, span.end), std::max(last.score, span.score)};
    } else {
      spans[kept++] = span;
    }
  }
  spans.resize(kept);
}

// Returns whether more of the text is now masked.
bool add_spans(std::string_view text, Explanation explanation, size_t round, Draft& draft, std::vector<Span>& spans) {
  std::vector<Span> words =
      likeliest(std::move(explanation), size_t{1} << (std::max(round, kCarefulRounds) - kCarefulRounds));
  for (Span& word : words) word = in_original(word, draft.masks, spans);
  words.insert(words.end(), spans.begin(), spans.end());
  widen_and_merge(text, words);
  const auto same_place = [](const Span& a, const Span& b) { return a.begin == b.begin && a.end == b.end; };
  if (std::equal(words.begin(), words.end(), spans.begin(), spans.end(), same_place)) return false;
  spans = std::move(words);
  write_censored(text, spans, {}, draft.censored, &draft.masks);
  return true;
}

}  // namespace

void find_spans(const Scorer& scorer, const Verdict& verdict, std::span<const std::string_view> texts,
                std::span<Result> results) {
  const FlagRule flags = [&](const float* scores) { return verdict.flags(scores); };
  std::vector<Draft> drafts;
  for (size_t i = 0; i < texts.size(); ++i) {
    const bool flagged = results[i].flagged.value_or(false);
    if (!flagged && !scorer.gives_reasons()) continue;
    Explanation explanation = scorer.explain(texts[i], flags);
    results[i].reason = std::move(explanation.reason);
    if (!flagged) continue;
    if (explanation.words.empty()) {
      explanation.words = {{0, texts[i].size(), verdict.highest(results[i].scores.data())}};
    }
    add_spans(texts[i], std::move(explanation), 0, drafts.emplace_back(Draft{i, {}, {}}), results[i].spans);
  }

  const size_t count = scorer.outputs().scores.size();
  BatchScores batch;
  std::vector<std::string_view> censored;
  for (size_t round = 1; !drafts.empty(); ++round) {
    censored.clear();
    for (const Draft& draft : drafts) censored.push_back(draft.censored);
    batch.reset(drafts.size(), count);
    scorer.score(censored, batch);
    std::vector<Draft> unfinished;
    for (size_t i = 0; i < drafts.size(); ++i) {
      Draft& draft = drafts[i];
      if ((batch.blocked[i] != 0 || verdict.flags(&batch.scores[i * count])) &&
          add_spans(texts[draft.place], scorer.explain(draft.censored, flags), round, draft,
                    results[draft.place].spans)) {
        unfinished.push_back(std::move(draft));
      }
    }
    drafts = std::move(unfinished);
  }
}

}  // namespace seemly
