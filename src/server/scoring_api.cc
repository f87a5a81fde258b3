#include <fmt/core.h>

#include "bulk/result_format.h"
#include "classify/any_scorer.h"
#include "records/json_string.h"
#include "server/call.h"
#include "server/json_body.h"
#include "text/characters.h"

namespace seemly::server {
namespace {

constexpr size_t kMostTexts = 10000;
constexpr size_t kMostSpans = 200000;
constexpr size_t kLargestBySentence = size_t{1} << 20;
// In code points. They bound how much longer an answer is than its request.
constexpr size_t kLongestMask = 2;
constexpr size_t kLongestReplacement = 16;

std::vector<std::string_view> texts_of(JsonObject root) {
  const auto one = field<std::string_view>(root, "text");
  const auto many = field<JsonArray>(root, "texts");
  if (one.has_value() == many.has_value()) refuse_value("the body", "either text or texts");
  if (one) return {*one};
  if (many->size() > kMostTexts) throw HttpError(400, "The batch is over the limit of 10,000 texts; send it in parts.");
  std::vector<std::string_view> texts;
  texts.reserve(many->size());
  for (const JsonValue text : *many) texts.push_back(as<std::string_view>(text, "texts"));
  return texts;
}

void answer(const Call& call, JsonObject root, Detail detail, const Mask* mask) {
  const Classifier& classifier = call.setup.classifier;
  const std::vector<std::string_view> texts = texts_of(root);
  const bool batch = field<JsonArray>(root, "texts").has_value();
  if (detail.sentences && call.request.body.size() > kLargestBySentence) {
    throw HttpError(413, "With sentences, the body is limited to 1 MiB; send it in parts.");
  }
  std::vector<Result> results;
  classifier.classify(texts, results, detail);
  call.metrics.count_texts(results);
  size_t spans = 0;
  for (const Result& result : results) spans += result.spans.size();
  if (spans > kMostSpans) throw HttpError(413, "The answer would have over 200,000 spans; send the text in parts.");

  const bulk::ResultFormat format(classifier.score_names(), detail);
  std::string& out = call.response.body = batch ? R"({"results":[)" : "";
  for (size_t i = 0; i < texts.size(); ++i) {
    format.append_json(texts[i], &results[i], i > 0 ? out += ',' : out);
    if (mask == nullptr) continue;
    out.pop_back();
    records::append_json_string(censor(texts[i], results[i].spans, *mask), out += R"(,"censored":)");
    out += '}';
  }
  if (batch) out += "]}";
  out.pop_back();
  out.append(R"(,"model":")").append(scorer_of(classifier).file().checksum()).append(R"("})");
}

}  // namespace

void classify_texts(const Call& call) {
  const JsonBody body(call.request.body);
  const JsonObject root = body.root();
  refuse_other_fields(root, {"text", "texts", "spans", "sentences"});
  answer(call, root, {field<bool>(root, "spans").value_or(true), field<bool>(root, "sentences").value_or(false)},
         nullptr);
}

void censor_texts(const Call& call) {
  const JsonBody body(call.request.body);
  const JsonObject root = body.root();
  refuse_other_fields(root, {"text", "texts", "mask", "keep_first", "replacement"});
  const Mask mask{std::string(field<std::string_view>(root, "mask").value_or("*")),
                  field<bool>(root, "keep_first").value_or(false),
                  std::string(field<std::string_view>(root, "replacement").value_or(""))};
  if (mask.character.empty() || text::count_code_points(mask.character) > kLongestMask)
    refuse_value("mask", "one or two code points");
  if (text::count_code_points(mask.replacement) > kLongestReplacement)
    refuse_value("replacement", "at most 16 characters");
  answer(call, root, {.spans = true}, &mask);
}

void describe_model(const Call& call) {
  const model::ModelFile& file = scorer_of(call.setup.classifier).file();
  std::string& out = call.response.body =
      fmt::format(R"({{"model":"{}","system":{},"feedback":{},"scores":[)", file.checksum(),
                  json_string(file.info().system), call.feedback != nullptr);
  for (const model::Head& head : file.info().outputs.heads) {
    for (size_t place = head.first; place < head.first + head.size; ++place) {
      const model::Score& score = file.info().outputs.scores[place];
      const std::optional<float> threshold = call.setup.classifier.threshold(place);
      out += fmt::format(R"({}{{"name":{},"threshold":{},"flags":{},"yes_no":{}}})", place == 0 ? "" : ",",
                         json_string(score.name), threshold.value_or(score.threshold), threshold.has_value(),
                         head.binary());
    }
  }
  out += "]}";
}

}  // namespace seemly::server
