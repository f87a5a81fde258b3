#ifndef SEEMLY_SERVER_ACCESS_H_
#define SEEMLY_SERVER_ACCESS_H_

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "server/http.h"

namespace seemly::server {

struct AccessRules {
  std::vector<std::string> keys = {};        // None: anyone who can connect may call.
  std::vector<std::string> host_names = {};  // By which the server is reached, beside localhost and addresses.
  bool any_host_may_score = false;
  double requests_a_second = 0;  // For each key; 0 is no limit.
};

// Who may call. Every check throws HttpError, and threads may share one.
class Access {
 public:
  explicit Access(AccessRules rules);

  bool needs_key() const { return !rules_.keys.empty(); }

  // Stops another site's page from using the operator's browser: directly, which the browser reports in Origin, or
  // by pointing a name of its own at this server, which shows in Host.
  void check_site(const Headers& headers, bool touches_feedback) const;

  // Returns which key it is. Google's clients expect its statuses for a missing or wrong one.
  size_t check_key(const Request& request, bool as_google) const;

  void check_rate(size_t key) const;

 private:
  bool is_listed(std::string_view host) const;

  AccessRules rules_;
  mutable std::vector<std::atomic<int64_t>> paid_until_;  // By key, in nanoseconds.
};

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_ACCESS_H_
