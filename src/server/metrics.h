#ifndef SEEMLY_SERVER_METRICS_H_
#define SEEMLY_SERVER_METRICS_H_

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "seemly/result.h"

namespace seemly::server {

// Counts for Prometheus. No label holds anything that a caller sent. Threads may share one.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // `route` is a constant.
  void count_request(std::string_view route, int status, double seconds);
  void count_texts(std::span<const Result> results);
  void count_texts(size_t texts, size_t flagged, size_t unfamiliar);
  void count_connections(int change);
  void count_reload(bool succeeded);

  std::string exposition(std::string_view model_checksum) const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_METRICS_H_
