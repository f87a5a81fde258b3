#include "server/access.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace seemly::server {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

std::string_view without_port(std::string_view host) {
  return host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
}

// No page can be served from these names by anyone but this server.
bool cannot_be_rebound(std::string_view host) {
  const std::string name(without_port(host));
  in6_addr address{};
  return name.empty() || equal_ignoring_case(name, "localhost") || inet_pton(AF_INET, name.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

// The time depends only on the length of what the caller sent.
bool same_secret(std::string_view given, std::string_view secret) {
  volatile size_t difference = given.size() ^ secret.size();
  for (size_t i = 0, place = 0; i < given.size(); ++i) {
    difference = difference | static_cast<uint8_t>(given[i] ^ secret[place]);
    place = (place + 1) * static_cast<size_t>(place + 1 < secret.size());
  }
  return difference == 0;
}

}  // namespace

Access::Access(AccessRules rules) : rules_(std::move(rules)), paid_until_(std::max<size_t>(rules_.keys.size(), 1)) {}

bool Access::is_listed(std::string_view host) const {
  return std::any_of(rules_.host_names.begin(), rules_.host_names.end(), [&](const std::string& name) {
    return equal_ignoring_case(without_port(name), without_port(host));
  });
}

void Access::check_site(const Headers& headers, bool touches_feedback) const {
  const size_t scheme_end = headers.origin.find("://");
  const std::string_view origin =
      scheme_end == std::string::npos ? "null" : std::string_view(headers.origin).substr(scheme_end + 3);
  const bool own_origin =
      headers.origin.empty() || equal_ignoring_case(origin, headers.host) || headers.fetch_site == "same-origin";
  if (!own_origin || headers.fetch_site == "cross-site" || headers.fetch_site == "same-site") {
    throw HttpError(403, "Requests from another site's pages are refused.");
  }
  // A page under a rebound name would still lack a key.
  if (needs_key() || (rules_.any_host_may_score && !touches_feedback)) return;
  if (!cannot_be_rebound(headers.host) && !is_listed(headers.host)) {
    throw HttpError(
        403, fmt::format("The host name '{}' is not known. Start the server with --allow-host, or with API keys.",
                         without_port(headers.host)));
  }
}

size_t Access::check_key(const Request& request, bool as_google) const {
  if (!needs_key()) return 0;
  const std::string given = request.headers.key.empty() ? request.parameter("key").value_or("") : request.headers.key;
  if (given.empty()) {
    throw HttpError(as_google ? 403 : 401, "The request is missing an API key. Send it as ?key= or as a bearer token.");
  }
  size_t found = 0;
  for (size_t i = 0; i < rules_.keys.size(); ++i)
    found |= (i + 1) * static_cast<size_t>(found == 0) * same_secret(given, rules_.keys[i]);
  if (found == 0) throw HttpError(as_google ? 400 : 401, "API key not valid. Please pass a valid API key.");
  return found - 1;
}

// Each request pays for its share of a second, and a key may run one second ahead of the clock.
void Access::check_rate(size_t key) const {
  if (rules_.requests_a_second <= 0) return;
  const auto price = static_cast<int64_t>(kSecond / rules_.requests_a_second);
  const int64_t now = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  int64_t paid = paid_until_[key];
  do {
    if (std::max(paid, now) + price > now + std::max(kSecond, price)) {
      throw HttpError(
          429,
          fmt::format("Quota exceeded for quota metric 'Requests' and limit '{} a second'.", rules_.requests_a_second),
          R"({"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"RATE_LIMIT_EXCEEDED"})");
    }
  } while (!paid_until_[key].compare_exchange_weak(paid, std::max(paid, now) + price));
}

}  // namespace seemly::server
