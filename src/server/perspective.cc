#include "server/perspective.h"

#include <fmt/core.h>

#include <algorithm>

#include "records/json_string.h"
#include "text/characters.h"

namespace seemly::server {
namespace {

constexpr size_t kLongestComment = 20480;
constexpr size_t kMostLanguages = 100;

}  // namespace

void refuse_as_google(std::string_view error_type, const std::string& message, std::string_view more_details) {
  throw HttpError(
      400, message,
      fmt::format(R"({{"@type":"type.googleapis.com/google.commentanalyzer.v1alpha1.Error","errorType":"{}"{}}})",
                  error_type, more_details));
}

Comment::Comment(JsonObject root) : client_token(field<std::string_view>(root, "clientToken")) {
  const auto comment = field<JsonObject>(root, "comment");
  text = field<std::string_view>(comment, "text").value_or("");
  if (text.empty()) refuse_as_google("COMMENT_EMPTY", "Comment must be non-empty.");
  if (text.size() > kLongestComment) {
    refuse_as_google("COMMENT_TOO_LONG", fmt::format("Comment text was too many bytes. Value ({}) exceeded limit ({}).",
                                                     text.size(), kLongestComment));
  }
  const std::string_view type = field<std::string_view>(comment, "type").value_or("PLAIN_TEXT");
  if (type == "HTML") refuse_as_google("INVALID_REQUEST", "Currently, only 'PLAIN_TEXT' comments are supported");
  if (type != "PLAIN_TEXT" && type != "TEXT_TYPE_UNSPECIFIED") refuse_as_google("INVALID_REQUEST", "Unknown text type");

  const auto context = field<JsonObject>(root, "context");
  const auto entries = field<JsonArray>(context, "entries");
  if (entries && entries->size() > 0 && field<JsonObject>(context, "articleAndParentComment")) {
    refuse_as_google("INVALID_REQUEST",
                     "Context can have either entries or article_and_parent_comment, but both fields were populated.");
  }
  // Google's parser takes a lone value for a list of one.
  const auto given = field<JsonValue>(root, "languages");
  if (given && given->is_string()) {
    languages.push_back(as<std::string_view>(*given, "languages"));
  } else if (given) {
    for (const JsonValue language : as<JsonArray>(*given, "languages"))
      languages.push_back(as<std::string_view>(language, "languages"));
  }
  if (languages.size() > kMostLanguages) refuse_value("languages", "at most 100");
}

std::optional<size_t> score_of_attribute(const Classifier& classifier, std::string_view attribute) {
  const size_t at = attribute.find('@');
  if (at != std::string_view::npos) {
    if (at + 1 == attribute.size() || !std::all_of(attribute.begin() + at + 1, attribute.end(), text::is_digit))
      return std::nullopt;
    attribute = attribute.substr(0, at);
  }
  constexpr std::string_view kExperimental = "_EXPERIMENTAL";
  if (attribute.ends_with(kExperimental)) attribute.remove_suffix(kExperimental.size());
  if (attribute == "TOXICITY_FAST") attribute = "TOXICITY";
  const std::vector<std::string>& names = classifier.score_names();
  const auto found =
      std::find_if(names.begin(), names.end(), [&](auto& name) { return equal_ignoring_case(name, attribute); });
  if (found == names.end() || std::any_of(attribute.begin(), attribute.end(), text::is_lower)) return std::nullopt;
  return found - names.begin();
}

void refuse_attribute(std::string_view attribute) {
  refuse_as_google("INVALID_REQUEST", fmt::format("Unknown requested attribute: {}", attribute.substr(0, 100)));
}

void check_score_type(std::optional<std::string_view> type, std::string_view attribute) {
  if (!type || type == "PROBABILITY" || type == "SCORE_TYPE_UNSPECIFIED") return;
  refuse_as_google("INVALID_REQUEST", fmt::format("Requested score type {} is not supported by attribute {}",
                                                  type->substr(0, 100), attribute));
}

std::string json_list(const std::vector<std::string_view>& strings) {
  std::string list = "[";
  for (const std::string_view string : strings)
    records::append_json_string(string, list.size() > 1 ? list += ',' : list);
  return list + ']';
}

}  // namespace seemly::server
