#include "cli/check.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "bulk/result_format.h"
#include "cli/terminal.h"
#include "model/info.h"
#include "records/format.h"
#include "records/spelling.h"

namespace seemly::cli {
namespace {

constexpr std::string_view kRed = "1;31";
constexpr std::string_view kGreen = "1;32";
constexpr std::string_view kYellow = "33";
constexpr std::string_view kHighlight = "1;4;31";

std::string painted(std::string_view text, std::string_view style) {
  return colour_wanted() ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string verdict_of(const Result& result) {
  if (!result.flagged) return "no verdict (the model has no score that flags a text)";
  if (!*result.flagged) return painted("not flagged", kGreen);
  std::string verdict = painted("flagged", kRed);
  if (result.blocked) verdict += " by the blocked list";
  constexpr std::string_view kAims[] = {", aimed at nobody", ", aimed at an individual", ", aimed at a group",
                                        ", aimed at something else"};
  if (result.target) verdict += kAims[static_cast<int>(*result.target)];
  return verdict;
}

std::string highlighted(std::string_view text, const std::vector<Span>& spans) {
  std::string shown;
  size_t done = 0;
  for (const Span& span : spans) {
    const std::string words = printable(text.substr(span.begin, span.end - span.begin));
    shown += printable(text.substr(done, span.begin - done));
    shown += colour_wanted() ? painted(words, kHighlight) : "[" + words + "]";
    done = span.end;
  }
  return shown + printable(text.substr(done));
}

std::string bar(float score) {
  constexpr int kCells = 10;
  std::string cells;
  for (int cell = 0; cell < kCells; ++cell) cells += cell < std::lround(score * kCells) ? "█" : "·";
  return fmt::format("{} {:.2f}", cells, score);
}

void show(std::string_view text, const Result& result, const std::vector<std::string>& names) {
  fmt::print("{}\n  {}\n", highlighted(text, result.spans), verdict_of(result));
  if (result.unfamiliar) {
    fmt::print("  {}\n",
               painted("unfamiliar: mostly outside the model's language, so a low score proves little", kYellow));
  }
  if (!result.reason.empty()) fmt::print("  {}\n", printable(result.reason));
  size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const bool is_aim = names[i] == model::kTargeted || std::ranges::count(model::kTargetScores, names[i]) > 0;
    fmt::print("  {:<{}} {}{}\n", printable(names[i]), width, bar(result.scores[i]),
               is_aim && result.flagged == false ? "  if it were offensive" : "");
  }
  if (result.sentences.empty()) return;
  fmt::print("  {:.0f}% of the text is in flagged sentences:\n", 100 * result.flagged_share);
  for (const Sentence& sentence : result.sentences) {
    fmt::print("  {} {} {}\n", bar(sentence.score), sentence.flagged ? painted("!", kRed) : " ",
               printable(text.substr(sentence.begin, sentence.end - sentence.begin)));
  }
}

std::string piped_text() {
  std::string text;
  if (isatty(STDIN_FILENO) == 0) text.assign(std::istreambuf_iterator<char>(std::cin), {});
  if (text.empty()) throw UsageError("give a text, as in: seemly check \"you are an idiot\"");
  return std::string(records::trim_end(text));
}

// Any argument is a text, and is judged. But a clean verdict on a file's name would mislead a person.
void doubt_arguments(const std::vector<std::string>& texts) {
  const auto is_file = [](const std::string& text) {
    std::error_code unreadable;
    return text == "-" || (records::format_of(text) && std::filesystem::exists(text, unreadable));
  };
  const auto is_word = [](const std::string& text) { return text.find(' ') == std::string::npos; };
  if (const auto file = std::ranges::find_if(texts, is_file); file != texts.end()) {
    say(fmt::format("'{}' was judged as a text; `seemly classify` reads files and pipes", *file));
  } else if (texts.size() > 1 && std::ranges::all_of(texts, is_word)) {
    say("each word was judged alone; put quotes around a text");
  }
}

}  // namespace

void check(const CheckOptions& options) {
  const Classifier classifier = make_classifier(options.model);
  const bulk::ResultFormat format(classifier.score_names(), {.spans = true, .sentences = options.sentences});
  const std::vector<std::string> texts = options.texts.empty() ? std::vector{piped_text()} : options.texts;
  for (const std::string& text : texts) {
    const Result result = classifier.classify(text, format.detail());
    if (options.json) {
      std::string line;
      format.append_json(text, &result, line);
      fmt::print("{}\n", line);
    } else {
      if (&text != texts.data()) fmt::print("\n");
      show(text, result, classifier.score_names());
    }
  }
  if (!options.json && std::fflush(stdout) == 0) doubt_arguments(options.texts);
}

}  // namespace seemly::cli
