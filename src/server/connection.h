// One client's connection. It lives on one thread's event loop, and leaves it only for slow work.
// Only transport.cc includes this: Asio is slow to compile.
#ifndef SEEMLY_SERVER_CONNECTION_H_
#define SEEMLY_SERVER_CONNECTION_H_

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <optional>
#include <unordered_set>

#include "server/request_parser.h"
#include "server/transport.h"

namespace seemly::server {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// Threads for one lane of slow work, with a bounded queue.
struct Workers {
  static constexpr size_t kLongestQueue = 256;

  explicit Workers(size_t threads) : pool(threads) {}

  asio::thread_pool pool;
  std::atomic<size_t> waiting = 0;
};

// What all connections share.
struct Commons {
  static constexpr size_t kMostBytesHeld = size_t{64} << 20;

  Service& service;
  TransportOptions options;
  Workers heavy;
  Workers storage;
  std::atomic<size_t> connections = 0;
  std::atomic<size_t> bytes_held = 0;  // In large requests and their answers.
  std::atomic<bool> draining = false;
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Set = std::unordered_set<Connection*>;

  // The caller has counted it in `commons`.
  Connection(Socket socket, Commons& commons, Set& all) : socket_(std::move(socket)), commons_(commons), all_(all) {
    all_.insert(this);
    commons_.service.metrics().count_connections(1);
    boost::system::error_code ignored;
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    socket_.non_blocking(true, ignored);
    await_request();
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  ~Connection() {
    hold(0);
    all_.erase(this);
    commons_.service.metrics().count_connections(-1);
    --commons_.connections;
  }

  // Answers what has arrived, and then waits for more.
  void serve() {
    while (parse()) {
      const Lane lane = Service::lane_of(request_);
      if (lane != Lane::kQuick) return hand_over(lane == Lane::kHeavy ? commons_.heavy : commons_.storage);
      commons_.service.handle(request_, response_);
      if (!send_response()) return;
    }
  }

  void refuse(int status, std::string_view message) {
    response_.set_error(status, message);
    commons_.service.metrics().count_request("refused", status, 0);
    closing_ = true;
    send_response();
  }

  // `closing_idle` ends a connection that is between requests.
  void check_deadline(Clock::time_point now, bool closing_idle) {
    if (phase_ == Phase::kWorking || (now < deadline_ && !(closing_idle && phase_ == Phase::kIdle))) return;
    boost::system::error_code ignored;
    if (phase_ == Phase::kReceiving) {
      socket_.cancel(ignored);
      refuse(408, "The request took too long to arrive.");
    } else {
      socket_.close(ignored);
    }
  }

 private:
  enum class Phase { kIdle, kReceiving, kWorking, kSending, kClosing };

  static constexpr size_t kSmallBuffer = size_t{2} << 10;
  static constexpr size_t kLargeBuffer = size_t{64} << 10;
  static constexpr size_t kSmallMessage = size_t{24} << 10;
  static constexpr std::chrono::minutes kIdleTime{5};
  static constexpr std::chrono::seconds kLingerTime{2};
  // Each byte that moves buys this much more time, which asks for about 64 kB a second.
  static constexpr std::chrono::microseconds kTimeForByte{15};

  void enter(Phase phase, Clock::duration time) {
    phase_ = phase;
    deadline_ = Clock::now() + time;
  }

  void credit(size_t bytes) {
    deadline_ =
        std::min(deadline_ + kTimeForByte * static_cast<int64_t>(bytes), Clock::now() + commons_.options.patience);
  }

  // Returns whether the server can afford what this connection now holds. Small messages are always afforded.
  bool hold(size_t bytes) {
    if (bytes <= kSmallMessage) bytes = 0;
    if (bytes == 0 && held_ == 0) return true;
    const size_t total = commons_.bytes_held += bytes - std::exchange(held_, bytes);
    return bytes == 0 || total <= Commons::kMostBytesHeld;
  }

  void await_request() {
    for (std::string* text : {&request_.body, &response_.body}) {
      if (text->capacity() > kSmallBuffer) std::string().swap(*text);
    }
    if (input_.size() > kSmallBuffer && begin_ == end_) input_ = std::vector<char>(kSmallBuffer);
    response_.status = 200;
    response_.content_type = kJson;
    response_.headers.clear();
    response_.body.clear();
    hold(0);
    parser_.emplace(request_);
    enter(Phase::kIdle, kIdleTime);
  }

  // Returns whether a whole request is ready. If not, it has started a read or a refusal.
  bool parse() {
    namespace http = boost::beast::http;
    boost::system::error_code failure;
    if (begin_ < end_) {
      if (phase_ == Phase::kIdle) enter(Phase::kReceiving, commons_.options.patience);
      begin_ += parser_->put(asio::buffer(&input_[begin_], end_ - begin_), failure);
    }
    if (failure == http::error::body_limit) {
      refuse(413, "The body is over the limit of 16 MiB.");
    } else if (failure == http::error::header_limit ||
               (failure == http::error::need_more && end_ - begin_ > kLargestHead)) {
      refuse(431, "The headers are over the limit of 16 KiB.");
    } else if (failure && failure != http::error::need_more) {
      refuse(400, "The request is not valid HTTP: " + failure.message());
    } else if (!hold(request_.body.size())) {
      refuse(503, "The server is busy with other large requests.");
    } else if (parser_->is_done()) {
      return true;
    } else {
      if (parser_->is_header_done() && std::exchange(parser_->expects_continue, false)) {
        socket_.write_some(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), failure);
      }
      read();
    }
    return false;
  }

  void read() {
    const bool was_full = end_ == input_.size();
    end_ = std::copy(input_.begin() + begin_, input_.begin() + end_, input_.begin()) - input_.begin();
    begin_ = 0;
    if (was_full) input_.resize(std::min(4 * input_.size(), kLargeBuffer));
    socket_.async_read_some(asio::buffer(&input_[end_], input_.size() - end_),
                            [self = shared_from_this()](boost::system::error_code failure, size_t size) {
                              if (failure || self->closing_) return;
                              self->end_ += size;
                              if (self->phase_ == Phase::kReceiving) self->credit(size);
                              self->serve();
                            });
  }

  void hand_over(Workers& workers) {
    if (++workers.waiting > Workers::kLongestQueue) {
      --workers.waiting;
      return refuse(503, "The server has too much work waiting.");
    }
    phase_ = Phase::kWorking;
    asio::post(workers.pool, [self = shared_from_this(), &workers]() mutable {
      // The event loops then take a core from this work whenever they need one.
      [[maybe_unused]] thread_local const int lowered =
          setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + 5);
      self->commons_.service.handle(self->request_, self->response_);
      --workers.waiting;
      const auto loop = self->socket_.get_executor();
      asio::post(loop, [self = std::move(self)] {
        if (self->send_response()) self->serve();
      });
    });
  }

  // Returns whether it has all gone and the next request may be read. If not, the rest is seen to.
  bool send_response() {
    closing_ = closing_ || !parser_->keep_alive() || commons_.draining;
    head_.clear();
    response_.append_head(head_);
    head_ += closing_ ? "Connection: close\r\n\r\n" : parser_->old_version ? "Connection: keep-alive\r\n\r\n" : "\r\n";
    if (request_.method == "HEAD") response_.body.clear();
    if (request_.body.size() > kSmallMessage) std::string().swap(request_.body);
    hold(response_.body.size());
    sent_ = 0;
    phase_ = Phase::kWorking;
    return send_more();
  }

  bool send_more() {
    const std::array buffers = {asio::buffer(head_) + sent_,
                                asio::buffer(response_.body) + (sent_ - std::min(sent_, head_.size()))};
    boost::system::error_code failure;
    const size_t size = socket_.write_some(buffers, failure);
    if (failure && failure != asio::error::would_block) return false;
    sent_ += size;
    if (sent_ < head_.size() + response_.body.size()) {
      phase_ == Phase::kSending ? credit(size) : enter(Phase::kSending, commons_.options.patience);
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](boost::system::error_code waited) {
        if (!waited && self->send_more()) self->serve();
      });
      return false;
    }
    if (!closing_) {
      await_request();
      return true;
    }
    hold(0);
    socket_.shutdown(Socket::shutdown_send, failure);
    enter(Phase::kClosing, kLingerTime);
    linger();
    return false;
  }

  // Closing with bytes unread would reset the connection, and could destroy the answer on its way.
  void linger() {
    socket_.async_read_some(asio::buffer(input_),
                            [self = shared_from_this()](boost::system::error_code failure, size_t) {
                              if (!failure) self->linger();
                            });
  }

  Socket socket_;
  Commons& commons_;
  Set& all_;
  Phase phase_ = Phase::kIdle;
  Clock::time_point deadline_;
  bool closing_ = false;
  size_t held_ = 0;

  std::vector<char> input_ = std::vector<char>(kSmallBuffer);
  size_t begin_ = 0;  // What has not been parsed.
  size_t end_ = 0;
  Request request_;
  std::optional<RequestParser> parser_;

  Response response_;
  std::string head_;
  size_t sent_ = 0;
};

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_CONNECTION_H_
