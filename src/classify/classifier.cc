#include "seemly/classifier.h"

#include <fmt/core.h>

#include <algorithm>

#include "classify/any_scorer.h"
#include "classify/cnn_scorer.h"
#include "classify/default_model.h"
#include "classify/listed_scorer.h"
#include "classify/spans.h"
#include "classify/verdict.h"
#include "text/characters.h"
#include "text/sentences.h"

namespace seemly {
namespace {

constexpr size_t kTextsAtOnce = 1024;
constexpr size_t kLongestText = size_t{1} << 30;

}  // namespace

struct Classifier::State {
  std::shared_ptr<const Scorer> unlisted;
  std::shared_ptr<const Scorer> scorer;  // Under the policy's lists.
  Verdict verdict;
  std::vector<std::string> score_names;

  // The scores last until this thread's next call.
  const BatchScores& score(std::span<const std::string_view> texts) const {
    thread_local BatchScores batch;
    batch.reset(texts.size(), score_names.size());
    scorer->score(texts, batch);
    return batch;
  }

  void judge(std::span<const std::string_view> texts, std::span<Result> results, Detail detail) const {
    if (std::any_of(texts.begin(), texts.end(), [](std::string_view text) { return text.size() >= kLongestText; })) {
      throw Error("a text is over the limit of 1 GiB");
    }
    const BatchScores& batch = score(texts);
    for (size_t i = 0; i < texts.size(); ++i) {
      Result& result = results[i];
      const float* scores = &batch.scores[i * score_names.size()];
      result.scores.assign(scores, scores + score_names.size());
      result.unfamiliar = batch.unfamiliar[i] != 0;
      result.blocked = batch.blocked[i] != 0;
      const bool flagged = result.blocked || verdict.flags(scores);
      result.flagged = verdict.can_flag() ? std::optional(flagged) : std::nullopt;
      result.target = flagged ? verdict.target(scores) : std::nullopt;
      result.spans.clear();
      result.reason.clear();
      result.sentences.clear();
      result.flagged_share = 0;
    }
    if (detail.spans) find_spans(*scorer, verdict, texts, results);
    for (size_t i = 0; detail.sentences && i < texts.size(); ++i) judge_sentences(texts[i], results[i]);
  }

  void judge_sentences(std::string_view text, Result& result) const {
    const std::vector<std::string_view> sentences = text::split_sentences(text);
    size_t all_characters = 0;
    size_t flagged_characters = 0;
    for (size_t first = 0; first < sentences.size(); first += kTextsAtOnce) {
      const auto some = std::span(sentences).subspan(first, std::min(kTextsAtOnce, sentences.size() - first));
      const BatchScores& batch = score(some);
      for (size_t i = 0; i < some.size(); ++i) {
        const float* scores = &batch.scores[i * score_names.size()];
        const size_t begin = some[i].data() - text.data();
        const bool flagged = batch.blocked[i] != 0 || verdict.flags(scores);
        result.sentences.push_back({begin, begin + some[i].size(), verdict.highest(scores), flagged});
        const size_t characters = text::count_code_points(some[i]);
        all_characters += characters;
        flagged_characters += flagged ? characters : 0;
      }
    }
    result.flagged_share =
        static_cast<float>(flagged_characters) / static_cast<float>(std::max<size_t>(all_characters, 1));
  }
};

struct ClassifierAccess {
  static Classifier make(std::shared_ptr<const Scorer> unlisted, const Policy& policy) {
    Verdict verdict(unlisted->outputs(), policy);
    std::vector<std::string> names;
    for (const model::Score& score : unlisted->outputs().scores) names.push_back(score.name);
    std::shared_ptr<const Scorer> listed = with_lists(unlisted, policy);
    return Classifier(std::make_shared<Classifier::State>(
        Classifier::State{std::move(unlisted), std::move(listed), std::move(verdict), std::move(names)}));
  }

  static const Scorer& scorer(const Classifier& classifier) { return *classifier.state_->scorer; }
};

Classifier classifier_of(std::shared_ptr<const Scorer> scorer, const Policy& policy) {
  return ClassifierAccess::make(std::move(scorer), policy);
}

const Scorer& scorer_of(const Classifier& classifier) { return ClassifierAccess::scorer(classifier); }

Classifier::Classifier(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Classifier::Classifier(const Policy& policy) : Classifier(classifier_of(default_scorer(), policy)) {}

Classifier Classifier::load(const std::filesystem::path& model, const Policy& policy) {
  const model::ModelFile file = model::ModelFile::open(model);
  // The other systems need the trainer's libraries.
  if (file.info().system != "cnn") {
    throw Error(fmt::format("{} is a model of the system '{}', and the library runs only 'cnn': use the seemly program",
                            model.string(), file.info().system));
  }
  return classifier_of(std::make_shared<CnnScorer>(file), policy);
}

Classifier Classifier::with_policy(const Policy& policy) const { return classifier_of(state_->unlisted, policy); }

const std::vector<std::string>& Classifier::score_names() const { return state_->score_names; }

size_t Classifier::score_index(std::string_view name) const { return score_named(state_->scorer->outputs(), name); }

std::optional<float> Classifier::threshold(size_t score) const { return state_->verdict.threshold(score); }

Result Classifier::classify(std::string_view text, Detail detail) const {
  Result result;
  state_->judge({&text, 1}, {&result, 1}, detail);
  return result;
}

void Classifier::classify(std::span<const std::string_view> texts, std::vector<Result>& results, Detail detail) const {
  results.resize(texts.size());
  for (size_t first = 0; first < texts.size(); first += kTextsAtOnce) {
    const size_t count = std::min(kTextsAtOnce, texts.size() - first);
    state_->judge(texts.subspan(first, count), std::span(results).subspan(first, count), detail);
  }
}

std::string Classifier::censor(std::string_view text, const Mask& mask) const {
  return seemly::censor(text, classify(text, {.spans = true}).spans, mask);
}

}  // namespace seemly
