#include "server/transport.h"

#include <fmt/core.h>

#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <thread>

#include "server/connection.h"

namespace seemly::server {
namespace {

using namespace std::chrono_literals;

// A request may be on its way when draining starts.
constexpr auto kGraceForIdle = 250ms;
constexpr auto kSweepTime = 250ms;
constexpr auto kLongestDrain = 30s;

asio::ip::address address_of(const std::string& host) {
  boost::system::error_code failure;
  asio::ip::address address = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, failure);
  if (failure) throw UsageError(fmt::format("'{}' is not an address; give one such as 127.0.0.1, 0.0.0.0 or ::", host));
  return address;
}

// One thread and its connections. One timer for all of them is far cheaper than one for each read and write.
struct EventLoop {
  explicit EventLoop(const Commons& commons) {
    sweep(commons);
    thread = std::thread([this] { context.run(); });
  }

  void sweep(const Commons& commons) {
    const Clock::time_point now = Clock::now();
    if (commons.draining && !drain_start) drain_start = now;
    for (Connection* connection : connections)
      connection->check_deadline(now, drain_start && now - *drain_start >= kGraceForIdle);
    if (drain_start && (commons.connections == 0 || now - *drain_start > kLongestDrain)) return context.stop();
    timer.expires_after(drain_start ? 10ms : kSweepTime);
    timer.async_wait([this, &commons](boost::system::error_code) { sweep(commons); });
  }

  Connection::Set connections;
  asio::io_context context{1};
  asio::steady_timer timer{context};
  std::optional<Clock::time_point> drain_start;
  std::thread thread;
};

}  // namespace

class Transport::Listener {
 public:
  Listener(Service& service, const TransportOptions& options, size_t threads)
      : commons_{service, options, Workers(threads), Workers(1)} {
    try {
      acceptor_ = {context_, {address_of(options.host), options.port}};
    } catch (const boost::system::system_error& failure) {
      throw Error(fmt::format("cannot listen on {} port {}: {}", options.host, options.port, failure.code().message()));
    }
    endpoint_ = acceptor_.local_endpoint();
    while (loops_.size() < threads) loops_.emplace_back(commons_);
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): if its threads cannot be joined, the process must not go on.
  ~Listener() {
    context_.stop();
    thread_.join();
    boost::system::error_code failure;
    // Clients that the kernel has already let in think that they are connected.
    for (acceptor_.non_blocking(true, failure); !failure;) {
      Socket socket(loops_[0].context);
      acceptor_.accept(socket, failure);
      if (!failure) admit(std::move(socket), loops_[0]);
    }
    acceptor_.close(failure);
    commons_.draining = true;
    for (EventLoop& loop : loops_) asio::post(loop.context, [&loop] { loop.timer.cancel(); });
    for (EventLoop& loop : loops_) loop.thread.join();
    commons_.heavy.pool.join();
    commons_.storage.pool.join();
  }

  const asio::ip::tcp::endpoint& endpoint() const { return endpoint_; }

 private:
  void accept() {
    EventLoop& loop = loops_[next_loop_++ % loops_.size()];
    acceptor_.async_accept(loop.context, [this, &loop](boost::system::error_code failure, Socket socket) {
      if (failure) {
        std::this_thread::sleep_for(10ms);  // Out of descriptors, most likely.
      } else {
        admit(std::move(socket), loop);
      }
      accept();
    });
  }

  void admit(Socket socket, EventLoop& loop) {
    const bool too_many = ++commons_.connections > commons_.options.most_connections;
    asio::post(loop.context, [this, &loop, too_many, socket = std::move(socket)]() mutable {
      const auto connection = std::make_shared<Connection>(std::move(socket), commons_, loop.connections);
      too_many ? connection->refuse(503, "The server has as many connections as it allows.") : connection->serve();
    });
  }

  Commons commons_;
  std::deque<EventLoop> loops_;
  size_t next_loop_ = 0;
  asio::io_context context_{1};
  asio::ip::tcp::acceptor acceptor_{context_};
  asio::ip::tcp::endpoint endpoint_;
  std::thread thread_;
};

bool is_loopback(const std::string& host) { return address_of(host).is_loopback(); }

Transport::Transport(Service& service, const TransportOptions& options)
    : listener_(std::make_unique<Listener>(
          service, options,
          options.threads > 0 ? options.threads : std::max(std::thread::hardware_concurrency(), 1U))) {}

Transport::~Transport() = default;

std::string Transport::url() const {
  const asio::ip::address address = listener_->endpoint().address();
  const std::string host = address.is_v6() ? "[" + address.to_string() + "]" : address.to_string();
  return fmt::format("http://{}:{}", host, listener_->endpoint().port());
}

}  // namespace seemly::server
