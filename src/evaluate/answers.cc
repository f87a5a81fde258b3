#include "evaluate/answers.h"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

#include "classify/any_scorer.h"

namespace seemly::evaluate {
namespace {

constexpr size_t kBatch = 256;

std::string_view display_name(std::string_view question, std::string_view score) {
  constexpr std::string_view kTargets[] = {"IND", "GRP", "OTH"};
  for (size_t place = 0; place < std::size(kTargets); ++place) {
    if (question == model::kTargetHead && score == model::kTargetScores[place]) return kTargets[place];
  }
  return score;
}

std::vector<Result> classify_all(const Classifier& classifier, std::span<const std::string_view> texts) {
  std::vector<Result> results(texts.size());
  tbb::parallel_for(size_t{0}, texts.size(), kBatch, [&](size_t first) {
    std::vector<Result> batch;
    classifier.classify(texts.subspan(first, std::min(kBatch, texts.size() - first)), batch);
    std::move(batch.begin(), batch.end(), results.begin() + first);
  });
  return results;
}

// A column of classes may be named otherwise than in training, so its classes identify it too.
const model::Head* matching_head(const model::Outputs& model, const model::Outputs& data, const model::Head& head) {
  const model::Head* named = model.find_head(head.name);
  if (named != nullptr && named->binary() == head.binary()) return named;
  for (const model::Head& candidate : model.heads) {
    const auto holds = [&](const model::Score& score) {
      const std::optional<size_t> found = model.find_score(score.name);
      return found && *found >= candidate.first && *found < candidate.first + candidate.size;
    };
    const auto classes = std::span(data.scores).subspan(head.first, head.size);
    if (!head.binary() && !candidate.binary() && std::all_of(classes.begin(), classes.end(), holds)) return &candidate;
  }
  return nullptr;
}

[[noreturn]] void refuse(const model::Outputs& model, const model::Outputs& data, const model::Head& head) {
  const auto describe = [](const model::Head& any) { return any.name + (any.binary() ? " (yes/no)" : " (classes)"); };
  std::string known;
  for (const model::Head& candidate : model.heads) known += (known.empty() ? "" : ", ") + describe(candidate);
  const std::string labels = head.binary()
                                 ? describe(head)
                                 : fmt::format("{} (classes such as '{}' and '{}')", head.name,
                                               data.scores[head.first].name, data.scores[head.first + 1].name);
  throw Error(
      fmt::format("there are labels for {}, but the model answers {}; choose and pair them with "
                  "--label COLUMN=SCORE, or say which values mean yes with --positive",
                  labels, known));
}

void fill(Answers& answers, const model::Outputs& outputs, const model::Head& head, std::span<const Result> results) {
  std::vector<Label> places = {0, 1};
  if (!head.binary()) {
    places.clear();
    for (const model::Score& score : std::span(outputs.scores).subspan(head.first, head.size)) {
      places.push_back(answers.place_of(display_name(answers.question, score.name)));
    }
  }
  answers.scores.assign(answers.classes.size(), std::vector<float>(answers.size()));
  for (size_t row = 0; row < answers.size(); ++row) {
    const Result& result = results[answers.rows[row]];
    if (head.name == model::kOffensive && result.flagged) {
      answers.predicted.push_back(*result.flagged ? 1 : 0);
    } else {
      answers.predicted.push_back(places[outputs.decide(head, result.scores.data())]);
    }
    const float* scores = &result.scores[head.first];
    for (size_t place = 0; place < places.size(); ++place) {
      answers.scores[places[place]][row] = !head.binary() ? scores[place] : place == 1 ? *scores : 1 - *scores;
    }
  }
}

}  // namespace

Answers::Answers(const dataset::Dataset& data, const model::Head& head) : question(head.name), binary(head.binary()) {
  if (!binary) {
    for (const model::Score& score : std::span(data.outputs.scores).subspan(head.first, head.size)) {
      classes.emplace_back(display_name(question, score.name));
    }
  } else if (question == model::kOffensive) {
    classes = {"NOT", "OFF"};
  } else if (question == model::kTargeted) {
    classes = {"UNT", "TIN"};
  } else {
    classes = {"no", "yes"};
  }
  for (size_t row = 0; row < data.size(); ++row) {
    if (!data.examples[row].has(head)) continue;
    rows.push_back(row);
    gold.push_back(data.examples[row].answer(head));
  }
}

Label Answers::place_of(std::string_view name) {
  const size_t place = std::find(classes.begin(), classes.end(), name) - classes.begin();
  if (place == classes.size()) classes.emplace_back(name);
  return place;
}

std::vector<Label> Answers::ranked_classes() const {
  std::vector<Label> labels;
  for (Label label = binary ? 1 : 0; label < scores.size(); ++label) labels.push_back(label);
  return labels;
}

std::vector<Label> Answers::gold_is(Label label) const {
  std::vector<Label> marks(gold.size());
  std::transform(gold.begin(), gold.end(), marks.begin(), [&](Label right) { return right == label ? 1 : 0; });
  return marks;
}

void keep_answerable_heads(const model::Outputs& model, dataset::Dataset& data) {
  const auto unanswered = [&](const model::Head& head) { return matching_head(model, data.outputs, head) == nullptr; };
  if (!std::ranges::all_of(data.outputs.heads, unanswered)) std::erase_if(data.outputs.heads, unanswered);
}

std::vector<Answers> answer(const Classifier& classifier, const dataset::Dataset& data) {
  const model::Outputs& outputs = scorer_of(classifier).outputs();
  std::vector<const model::Head*> heads;
  heads.reserve(data.outputs.heads.size());
  for (const model::Head& head : data.outputs.heads) {
    if (heads.emplace_back(matching_head(outputs, data.outputs, head)) == nullptr) refuse(outputs, data.outputs, head);
  }
  const std::vector<Result> results = classify_all(classifier, data.texts());
  std::vector<Answers> all;
  for (size_t head = 0; head < heads.size(); ++head) {
    fill(all.emplace_back(data, data.outputs.heads[head]), outputs, *heads[head], results);
  }
  return all;
}

}  // namespace seemly::evaluate
