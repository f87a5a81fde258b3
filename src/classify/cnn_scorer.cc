#include "classify/cnn_scorer.h"

#include <algorithm>

#include "text/sentences.h"
#include "text/tokenizer.h"

namespace seemly {
namespace {

// Texts are taken this many bytes at a time, so that their words stay in the processor's cache.
constexpr size_t kSliceBytes = size_t{24} << 10;
// A longer text is taken in passages. Unlike the slices, their size can change a score.
constexpr size_t kPassageBytes = size_t{32} << 10;

}  // namespace

struct CnnScorer::Workspace {
  text::Tokenizer tokenizer;
  text::Words words;
  std::vector<text::PhraseLists::Hit> hits;
  std::vector<text::Window> windows;
  std::vector<text::Window> worded;
  std::vector<uint32_t> window_starts;  // By text.
  std::vector<float> logits;            // By window.
};

CnnScorer::CnnScorer(const model::ModelFile& file)
    : Scorer(file),
      network_(std::make_shared<engine::FoldedCnn>(file)),
      window_rule_(outputs()),
      familiarity_(network_->lexicon()),
      wordless_logits_(outputs().scores.size()) {
  const text::Window nothing{};
  network_->window_logits({}, {&nothing, 1}, wordless_logits_.data());
  window_rule_.silence(wordless_logits_.data());
}

CnnScorer::CnnScorer(const CnnScorer& unlisted, const Policy& policy)
    : Scorer(unlisted.file()),
      network_(unlisted.network_),
      window_rule_(unlisted.window_rule_),
      familiarity_(unlisted.familiarity_),
      wordless_logits_(unlisted.wordless_logits_),
      lists_(std::in_place, network_->lexicon(), policy.allowed, policy.blocked) {}

// Finds the words and windows. They last until this thread's next call.
CnnScorer::Workspace& CnnScorer::cut(std::span<const std::string_view> texts, bool whole) const {
  thread_local Workspace this_threads;
  Workspace& work = this_threads;
  work.hits.clear();
  if (lists_) {
    work.tokenizer.tokenize(lists_->lexicon(), text::Disguises::kUndo, texts, work.words);
    lists_->apply(texts, work.words, work.hits);
  } else {
    work.tokenizer.tokenize(network_->lexicon(), network_->shape().disguises, texts, work.words);
  }

  work.windows.clear();
  work.window_starts.assign(1, 0);
  for (size_t i = 0; i < texts.size(); ++i) {
    text::add_windows(texts[i], work.words.of_text(i), whole, work.words.text_starts[i], work.windows);
    work.window_starts.push_back(work.windows.size());
  }
  return work;
}

const CnnScorer::Workspace& CnnScorer::with_logits(Workspace& work) const {
  const size_t count = outputs().scores.size();
  work.logits.resize(work.windows.size() * count);
  const auto wordless = [](text::Window window) { return window.begin == window.end; };
  work.worded.clear();
  std::ranges::remove_copy_if(work.windows, std::back_inserter(work.worded), wordless);
  network_->window_logits(work.words, work.worded, work.logits.data());
  // From the end, move the logits apart to let in those of the wordless windows.
  for (size_t place = work.windows.size(), from = work.worded.size(); from < place--;) {
    const float* logits = wordless(work.windows[place]) ? wordless_logits_.data() : &work.logits[--from * count];
    std::copy_n(logits, count, &work.logits[place * count]);
  }
  return work;
}

void CnnScorer::combine(std::span<const float> window_logits, float* logits) const {
  const size_t count = outputs().scores.size();
  if (window_logits.size() == count) {
    std::copy_n(window_logits.data(), count, logits);
    return;
  }
  std::vector<size_t> chosen(count);
  window_rule_.choose(window_logits.data(), window_logits.size() / count, count, chosen.data());
  for (size_t score = 0; score < count; ++score) logits[score] = window_logits[chosen[score] * count + score];
}

void CnnScorer::score_short(std::span<const std::string_view> texts, size_t first, BatchScores& batch) const {
  Workspace& work = cut(texts, /*whole=*/true);
  familiarity_.find_unfamiliar(work.words, &batch.unfamiliar[first]);
  with_logits(work);
  const size_t count = outputs().scores.size();
  for (size_t i = 0; i < texts.size(); ++i) {
    const size_t windows = work.window_starts[i + 1] - work.window_starts[i];
    combine({&work.logits[work.window_starts[i] * count], windows * count}, &batch.scores[(first + i) * count]);
  }
  for (const text::PhraseLists::Hit& hit : work.hits) batch.blocked[first + hit.text] |= hit.blocked;
}

void CnnScorer::score_long(std::string_view text, size_t place, BatchScores& batch) const {
  const size_t count = outputs().scores.size();
  std::vector<float> passage_logits;
  int64_t evidence = 0;
  while (!text.empty()) {
    const std::string_view passage = text::first_passage(text, kPassageBytes);
    text.remove_prefix(passage.size());
    const Workspace& work = with_logits(cut({&passage, 1}, /*whole=*/false));
    passage_logits.resize(passage_logits.size() + count);
    combine(work.logits, &passage_logits[passage_logits.size() - count]);
    evidence += familiarity_.evidence(work.words, work.words.all);
    for (const text::PhraseLists::Hit& hit : work.hits) batch.blocked[place] |= hit.blocked;
  }
  combine(passage_logits, &batch.scores[place * count]);
  batch.unfamiliar[place] = Familiarity::unfamiliar(evidence);
}

void CnnScorer::score(std::span<const std::string_view> texts, BatchScores& batch) const {
  for (size_t first = 0, end = 1; first < texts.size(); first = end++) {
    size_t bytes = texts[first].size();
    if (bytes > kPassageBytes) {
      score_long(texts[first], first, batch);
      continue;
    }
    while (end < texts.size() && (bytes += texts[end].size() + 1) <= kSliceBytes) ++end;
    score_short(texts.subspan(first, end - first), first, batch);
  }
  engine::activate(outputs(), network_->calibration(), batch.scores);
}

Explanation CnnScorer::explain(std::string_view text, const FlagRule& flags) const {
  Explanation explanation;
  const auto start_part = [&] {
    if (!explanation.words.empty()) explanation.part_starts.push_back(explanation.words.size());
  };
  std::vector<float> scores;
  for (size_t offset = 0; offset < text.size();) {
    const std::string_view passage = text::first_passage(text.substr(offset), kPassageBytes);
    const bool whole = passage.size() == text.size();
    Workspace& work = cut({&passage, 1}, whole);
    // The usual text is one window, which must be what flagged it.
    const bool only_suspect = whole && work.windows.size() == 1 && work.hits.empty();
    if (!only_suspect) engine::activate(outputs(), network_->calibration(), scores = with_logits(work).logits);

    for (size_t i = 0; i < work.windows.size(); ++i) {
      if (!only_suspect && !flags(&scores[i * outputs().scores.size()])) continue;
      const text::Window window = work.windows[i];
      float word_scores[text::kWindowWords];
      network_->word_scores(work.words, window, word_scores);
      start_part();
      if (only_suspect) explanation.words.reserve(window.end - window.begin);
      for (uint32_t place = window.begin; place < window.end; ++place) {
        const text::Word& word = work.words.all[place];
        explanation.words.push_back({offset + word.begin, offset + word.end, word_scores[place - window.begin]});
      }
    }
    for (const text::PhraseLists::Hit& hit : work.hits) {
      if (!hit.blocked) continue;
      start_part();
      explanation.words.push_back({offset + hit.begin, offset + hit.end, 1});
    }
    offset += passage.size();
  }
  return explanation;
}

}  // namespace seemly
