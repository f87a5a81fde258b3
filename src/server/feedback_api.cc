#include <fmt/core.h>
#include <unicode/unistr.h>

#include "base/number.h"
#include "classify/any_scorer.h"
#include "feedback/entries.h"
#include "server/call.h"
#include "server/language.h"
#include "server/perspective.h"

namespace seemly::server {
namespace {

constexpr size_t kLongestText = size_t{1} << 20;
constexpr size_t kMostSpans = 100;
constexpr size_t kMostListed = 1000;
constexpr size_t kLargestList = size_t{4} << 20;

feedback::Store& store_of(const Call& call) {
  if (call.feedback == nullptr)
    throw HttpError(409, "Feedback is off. Start the server with --feedback FILE to store it.");
  return *call.feedback;
}

float label_of(std::optional<double> value, std::string_view name) {
  if (!value || *value < 0 || *value > 1) refuse_value(name, "a number from 0 to 1");
  return static_cast<float>(*value);
}

// Only a yes/no score can be learnt from a number of its own.
std::string learnable(const Call& call, std::string_view score) {
  const model::Head* head = scorer_of(call.setup.classifier).outputs().find_head(score);
  if (head == nullptr || !head->binary()) refuse_value(score, "the name of one of the model's yes/no scores");
  return head->name;
}

float suggested(std::optional<JsonObject> score, std::string_view attribute) {
  check_score_type(field<std::string_view>(score, "type"), attribute);
  return label_of(score ? field<double>(score, "value").value_or(0) : std::optional<double>(), attribute);
}

std::string text_of_span(JsonObject span, std::string_view comment) {
  const auto begin = field<int64_t>(span, "begin");
  const auto end = field<int64_t>(span, "end");
  if (!begin && !end) return std::string(comment);
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(comment);
  if (!begin || !end || *begin < 0 || *begin >= *end || *end > units.length()) {
    refuse_value("spanScores", "begin and end, in order and inside the comment");
  }
  std::string part;
  return units.tempSubStringBetween(*begin, *end).toUTF8String(part);
}

int64_t whole_number(std::string_view text, std::string_view name) {
  const int64_t number = number_in<int64_t>(text).value_or(-1);
  if (number < 0) refuse_value(name, "a whole number");
  return number;
}

}  // namespace

// A span's score is a decision on that part of the comment alone.
void suggest_score(const Call& call) {
  feedback::Store& store = store_of(call);
  const JsonBody body(call.request.body);
  const Comment comment(body.root());
  const auto attributes = field<JsonObject>(body.root(), "attributeScores");
  if (!attributes || attributes->size() == 0) refuse_value("attributeScores", "at least one attribute");
  std::map<std::string, std::map<std::string, float>> labels;  // By text.
  size_t spans_seen = 0;
  for (const auto [attribute, value] : *attributes) {
    const auto score = score_of_attribute(call.setup.classifier, attribute);
    if (!score) refuse_attribute(attribute);
    const std::string name = learnable(call, call.setup.classifier.score_names()[*score]);
    const auto summary = field<JsonObject>(as<JsonObject>(value, attribute), "summaryScore");
    const auto spans = field<JsonArray>(as<JsonObject>(value, attribute), "spanScores");
    if (!summary && (!spans || spans->size() == 0)) refuse_value(attribute, "a summaryScore or spanScores");
    if (spans) {
      if ((spans_seen += spans->size()) > kMostSpans) refuse_value("spanScores", "at most 100 in all");
      for (const JsonValue item : *spans) {
        const auto span = as<JsonObject>(item, "spanScores");
        labels[text_of_span(span, comment.text)][name] = suggested(field<JsonObject>(span, "score"), attribute);
      }
    }
    if (summary) labels[std::string(comment.text)][name] = suggested(summary, attribute);
  }
  std::vector<feedback::Entry> entries;
  entries.reserve(labels.size());
  for (const auto& [text, its_labels] : labels) entries.push_back({text, its_labels});
  store.add(entries);

  const bool unfamiliar = call.setup.classifier.classify(comment.text).unfamiliar;
  std::string& out = call.response.body = R"({"detectedLanguages":)";
  out += json_list({detect_language(comment.text, unfamiliar, call.setup.language)});
  if (!comment.languages.empty()) out += R"(,"requestedLanguages":)" + json_list(comment.languages);
  if (comment.client_token) out += R"(,"clientToken":)" + json_string(*comment.client_token);
  out += '}';
}

void add_feedback(const Call& call) {
  feedback::Store& store = store_of(call);
  const JsonBody body(call.request.body);
  refuse_other_fields(body.root(), {"text", "flagged", "labels"});
  feedback::Entry entry{std::string(field<std::string_view>(body.root(), "text").value_or("")), {}};
  if (entry.text.empty() || entry.text.size() > kLongestText) refuse_value("text", "a string of 1 byte to 1 MiB");
  if (const auto flagged = field<bool>(body.root(), "flagged"))
    entry.labels[std::string(model::kOffensive)] = *flagged ? 1 : 0;
  if (const auto labels = field<JsonObject>(body.root(), "labels")) {
    if (labels->size() == 0) refuse_value("labels", "at least one score");
    for (const auto [score, value] : *labels)
      entry.labels[learnable(call, score)] = label_of(as<double>(value, score), score);
  }
  if (entry.labels.empty()) refuse_value("the body", "flagged or labels");
  call.response.body = fmt::format(R"({{"id":{}}})", store.add({&entry, 1}));
  call.response.status = 201;
}

void list_feedback(const Call& call) {
  feedback::Store& store = store_of(call);
  std::string& out = call.response.body = R"({"entries":[)";
  size_t count = 0;
  store.each(whole_number(call.request.parameter("after").value_or("0"), "after"), [&](const feedback::Entry& entry) {
    append_json(entry, count++ > 0 ? out += ',' : out);
    return count < kMostListed && out.size() < kLargestList;
  });
  out += "]}";
}

void delete_feedback(const Call& call) {
  const std::string path = call.request.path();
  if (store_of(call).remove(whole_number(path.substr(path.rfind('/') + 1), "id")) == 0)
    throw HttpError(404, "There is no such entry.");
  call.response.body = "{}";
}

}  // namespace seemly::server
