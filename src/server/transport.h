#ifndef SEEMLY_SERVER_TRANSPORT_H_
#define SEEMLY_SERVER_TRANSPORT_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "server/service.h"

namespace seemly::server {

struct TransportOptions {
  std::string host = "127.0.0.1";  // An address, or localhost.
  uint16_t port = 8080;            // 0: any that is free.
  size_t threads = 0;              // 0: one for each core.
  size_t most_connections = 10000;
  std::chrono::seconds patience{10};  // With a client that is slow to send or to read.
};

// Throws UsageError if the host is no address.
bool is_loopback(const std::string& host);

// HTTP/1.1 over TCP. It serves on threads of its own from the moment that it is made.
class Transport {
 public:
  // Throws Error if it cannot listen. The service must outlive it.
  Transport(Service& service, const TransportOptions& options);

  // Drains: takes no new connection, and answers the requests that have begun.
  ~Transport();

  std::string url() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_TRANSPORT_H_
