#include "classify/censor.h"

#include "text/characters.h"
#include "text/unicode.h"

namespace seemly {
namespace {

constexpr std::string_view kJoiner = "\u200D";

// Tags and line breaks inside a span stay, so that the page around it keeps its shape.
bool is_layout(const text::Character& character) {
  return character.kind == text::Kind::kMarkup ||
         (character.kind == text::Kind::kSpace &&
          (character.code == 0 || character.code == '\n' || character.code == '\r'));
}

void append_masked(std::string_view span, const Mask& mask, std::string& censored) {
  size_t seen = 0;
  text::Character previous{};
  for (uint32_t position = 0; position < span.size();) {
    const text::Character character = text::read_character(span, position);
    const bool starts_one = !is_layout(character) && character.kind != text::Kind::kInvisible &&
                            !(seen > 0 && text::extends(previous, character));
    seen += starts_one ? 1 : 0;
    if (is_layout(character) || (mask.keep_first && mask.replacement.empty() && seen == 1)) {
      censored += span.substr(position, character.end - position);
    } else if (starts_one && mask.replacement.empty()) {
      censored += mask.character;
    } else if (starts_one && seen == 1) {
      censored += mask.replacement;
    }
    previous = character;
    position = character.end;
  }
}

}  // namespace

void write_censored(std::string_view text, std::span<const Span> spans, const Mask& mask, std::string& censored,
                    std::vector<Span>* moved) {
  censored.clear();
  if (moved != nullptr) moved->clear();
  size_t done = 0;
  for (const Span& span : spans) {
    if (span.begin < done || span.end < span.begin || span.end > text.size()) {
      throw UsageError("spans must be in order, apart and inside their text");
    }
    censored += text.substr(done, span.begin - done);
    const size_t begin = censored.size();
    append_masked(text.substr(span.begin, span.end - span.begin), mask, censored);
    if (moved != nullptr) moved->push_back({begin, censored.size(), span.score});
    done = span.end;
  }
  censored += text.substr(done);
}

std::string censor(std::string_view text, std::span<const Span> spans, const Mask& mask) {
  std::string censored;
  write_censored(text, spans, mask, censored);
  return censored;
}

Span whole_characters(std::string_view text, Span span) {
  if (span.begin == span.end) return span;
  // An emoji may be joined to those before it. Each has at most a few modifiers, which bounds the search.
  constexpr int kMostSteps = 32;
  text::Character next = text::read_character(text, span.begin);
  if (next.kind == text::Kind::kSolitary && text.substr(0, span.begin).ends_with(kJoiner)) {
    for (int step = 0; step < kMostSteps && next.begin > 0; ++step) {
      uint32_t begin = next.begin - 1;
      while (begin > 0 && next.begin - begin < 4 && text::is_continuation(text[begin])) --begin;
      const text::Character previous = text::read_character(text, begin);
      if (previous.end != next.begin || !text::extends(previous, next)) break;
      if (previous.kind == text::Kind::kSolitary) span.begin = begin;
      next = previous;
    }
  }
  for (text::Character previous{}; span.end < text.size(); previous = next) {
    next = text::read_character(text, span.end);
    if (!text::extends(previous, next)) break;
    span.end = next.end;
  }
  return span;
}

}  // namespace seemly
