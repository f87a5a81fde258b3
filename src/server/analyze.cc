#include <fmt/format.h>

#include <algorithm>

#include "records/json_string.h"
#include "server/call.h"
#include "server/language.h"
#include "server/perspective.h"
#include "text/characters.h"
#include "text/sentences.h"

namespace seemly::server {
namespace {

constexpr size_t kMostAttributes = 32;

struct Attribute {
  std::string_view name;
  size_t score;
  float threshold;
};

// Offsets are in UTF-16 units.
struct ScoredSpan {
  size_t begin;
  size_t end;
  std::vector<float> scores;
};

size_t utf16_size(std::string_view utf8) {
  size_t units = 0;
  for (const char byte : utf8)
    units += (text::is_continuation(byte) ? 0 : 1) + (static_cast<uint8_t>(byte) >= 0xF0 ? 1 : 0);
  return units;
}

std::vector<Attribute> requested_attributes(JsonObject root, const Classifier& classifier, bool drop_unsupported) {
  const auto requested = field<JsonObject>(root, "requestedAttributes");
  if (!requested || requested->size() == 0) refuse_as_google("NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes");
  if (requested->size() > kMostAttributes) refuse_value("requestedAttributes", "at most 32");
  std::vector<Attribute> attributes;
  for (const auto [name, value] : *requested) {
    const auto score = score_of_attribute(classifier, name);
    if (!score && drop_unsupported) continue;
    if (!score) refuse_attribute(name);
    const auto options = value.is_null() ? std::nullopt : std::optional(as<JsonObject>(value, name));
    check_score_type(field<std::string_view>(options, "scoreType"), name);
    attributes.push_back({name, *score, static_cast<float>(field<double>(options, "scoreThreshold").value_or(0))});
  }
  return attributes;
}

[[noreturn]] void refuse_languages(std::string_view attribute, const std::vector<std::string_view>& languages,
                                   bool requested) {
  refuse_as_google(
      "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
      fmt::format("Attribute {} does not support request languages: {}", attribute, fmt::join(languages, ", ")),
      fmt::format(R"(,"languageNotSupportedByAttributeError":{{"{}Languages":{},"attribute":{}}})",
                  requested ? "requested" : "detected", json_list(languages), json_string(attribute)));
}

std::vector<ScoredSpan> scored_sentences(const Classifier& classifier, std::string_view text) {
  const std::vector<std::string_view> sentences = text::split_sentences(text);
  std::vector<Result> results;
  classifier.classify(sentences, results);
  std::vector<ScoredSpan> spans;
  const char* counted_to = text.data();
  size_t units = 0;
  for (size_t i = 0; i < sentences.size(); ++i) {
    const size_t begin = units + utf16_size({counted_to, sentences[i].data()});
    units = begin + utf16_size(sentences[i]);
    counted_to = sentences[i].data() + sentences[i].size();
    spans.push_back({begin, units, std::move(results[i].scores)});
  }
  return spans;
}

void append_probability(float value, std::string& out) {
  fmt::format_to(std::back_inserter(out += R"({"value":)"), "{}", value);
  out += R"(,"type":"PROBABILITY"})";
}

// What is under the threshold is left out, and so is an object that this leaves empty.
void append_attribute(const Attribute& attribute, float summary, std::span<const ScoredSpan> spans, std::string& out) {
  const auto shown = [&](const ScoredSpan& span) { return span.scores[attribute.score] >= attribute.threshold; };
  const bool any_span = std::any_of(spans.begin(), spans.end(), shown);
  if (!any_span && summary < attribute.threshold) return;
  records::append_json_string(attribute.name, out += out.size() == 1 ? R"("attributeScores":{)" : ",");
  out += any_span ? R"(:{"spanScores":[)" : ":{";
  for (const ScoredSpan& span : spans) {
    if (!shown(span)) continue;
    out.append(out.back() == '[' ? R"({"begin":)" : R"(,{"begin":)").append(std::to_string(span.begin));
    out.append(R"(,"end":)").append(std::to_string(span.end));
    append_probability(span.scores[attribute.score], out += R"(,"score":)");
    out += '}';
  }
  if (any_span) out += ']';
  if (summary >= attribute.threshold)
    append_probability(summary, out += any_span ? R"(,"summaryScore":)" : R"("summaryScore":)");
  out += '}';
}

}  // namespace

void analyze(const Call& call) {
  const Setup& setup = call.setup;
  const JsonBody body(call.request.body);
  const Comment comment(body.root());
  const bool drop_unsupported = field<bool>(body.root(), "dropUnsupportedAttributes").value_or(false);
  const bool by_sentence = field<bool>(body.root(), "spanAnnotations").value_or(false);
  std::vector<Attribute> attributes = requested_attributes(body.root(), setup.classifier, drop_unsupported);

  const Result result = setup.classifier.classify(comment.text);
  const std::vector<std::string_view> detected = {detect_language(comment.text, result.unfamiliar, setup.language)};
  const std::vector<std::string_view>& languages = comment.languages.empty() ? detected : comment.languages;
  const auto supported = [&](std::string_view language) { return same_language(language, setup.language); };
  if (!setup.any_language && !std::all_of(languages.begin(), languages.end(), supported)) {
    if (!drop_unsupported) refuse_languages(attributes[0].name, languages, !comment.languages.empty());
    attributes.clear();
  }
  call.metrics.count_texts({&result, 1});

  std::vector<ScoredSpan> spans;
  if (by_sentence) spans = scored_sentences(setup.classifier, comment.text);
  if (spans.empty()) spans.push_back({0, utf16_size(comment.text), result.scores});
  std::string& out = call.response.body = '{';
  for (const Attribute& attribute : attributes) append_attribute(attribute, result.scores[attribute.score], spans, out);
  out.append(out.size() == 1 ? "" : "},").append(R"("languages":)").append(json_list(languages));
  out.append(R"(,"detectedLanguages":)").append(json_list(detected));
  if (comment.client_token) records::append_json_string(*comment.client_token, out += R"(,"clientToken":)");
  out += '}';
}

}  // namespace seemly::server
