#ifndef SEEMLY_SERVER_SERVICE_H_
#define SEEMLY_SERVER_SERVICE_H_

#include <functional>
#include <memory>
#include <mutex>

#include "server/call.h"

namespace seemly::server {

// Where a request's work is done, so that slow work never holds up quick work.
enum class Lane { kQuick, kHeavy, kStorage };

// Every route, apart from sockets. Threads may share one.
class Service {
 public:
  // Makes the setup, at the start and at each reload. It may throw.
  using Loader = std::function<std::shared_ptr<const Setup>()>;
  // Hears of faults on the server's side. A message never holds a caller's text or key.
  using Log = std::function<void(std::string_view message)>;

  // `feedback` may be null.
  Service(Loader loader, std::unique_ptr<feedback::Store> feedback, Log log);

  // If the loader throws, so does this, and the old setup stays.
  void reload();

  static Lane lane_of(const Request& request);

  // Failures become error responses.
  void handle(const Request& request, Response& response) { handle(request, response, /*in_batch=*/false); }

  Metrics& metrics() { return metrics_; }

 private:
  void handle(const Request& request, Response& response, bool in_batch);
  void handle_batch(const Call& call);
  std::shared_ptr<const Setup> setup() const;

  Loader loader_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Setup> setup_;
  std::unique_ptr<feedback::Store> feedback_;
  Log log_;
  Metrics metrics_;
};

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_SERVICE_H_
