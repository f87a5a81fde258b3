// What Perspective's two methods share. Clients match on its error messages, so those are Google's own.
#ifndef SEEMLY_SERVER_PERSPECTIVE_H_
#define SEEMLY_SERVER_PERSPECTIVE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "seemly/classifier.h"
#include "server/json_body.h"

namespace seemly::server {

[[noreturn]] void refuse_as_google(std::string_view error_type, const std::string& message,
                                   std::string_view more_details = {});

// The fields that both methods have.
struct Comment {
  explicit Comment(JsonObject root);

  std::string_view text;
  std::vector<std::string_view> languages;
  std::optional<std::string_view> client_token;
};

// The score behind a name such as TOXICITY, INSULT_EXPERIMENTAL or THREAT@6.
std::optional<size_t> score_of_attribute(const Classifier& classifier, std::string_view attribute);

[[noreturn]] void refuse_attribute(std::string_view attribute);

// Throws unless the field is absent or asks for a probability.
void check_score_type(std::optional<std::string_view> type, std::string_view attribute);

std::string json_list(const std::vector<std::string_view>& strings);

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_PERSPECTIVE_H_
