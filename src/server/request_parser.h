#ifndef SEEMLY_SERVER_REQUEST_PARSER_H_
#define SEEMLY_SERVER_REQUEST_PARSER_H_

#include <boost/beast/http/basic_parser.hpp>

#include "server/http.h"

namespace seemly::server {

inline constexpr size_t kLargestHead = size_t{16} << 10;
inline constexpr size_t kLargestBody = size_t{16} << 20;

// Beast's parser, writing straight into a Request: its own message type allocates for every header.
class RequestParser final : public boost::beast::http::basic_parser<true> {
 public:
  explicit RequestParser(Request& request) : request_(request) {
    request.method.clear();
    request.headers = {};
    request.body.clear();
    header_limit(kLargestHead);
    body_limit(kLargestBody);
    eager(true);
  }

  bool expects_continue = false;
  bool old_version = false;

 private:
  using Failure = boost::beast::error_code;
  using Text = boost::beast::string_view;

  void on_request_impl(boost::beast::http::verb, Text method, Text target, int version, Failure&) override {
    request_.method = method;
    request_.target = target;
    old_version = version < 11;
  }
  void on_field_impl(boost::beast::http::field field, Text name, Text value, Failure&) override {
    request_.headers.set(name, value);
    expects_continue |= field == boost::beast::http::field::expect;
  }
  size_t on_body_impl(Text bytes, Failure&) override {
    request_.body.append(bytes.data(), bytes.size());
    return bytes.size();
  }
  size_t on_chunk_body_impl(uint64_t, Text bytes, Failure& failure) override { return on_body_impl(bytes, failure); }

  void on_response_impl(int, Text, int, Failure&) override {}
  void on_header_impl(Failure&) override {}
  void on_body_init_impl(const boost::optional<uint64_t>&, Failure&) override {}
  void on_chunk_header_impl(uint64_t, Text, Failure&) override {}
  void on_finish_impl(Failure&) override {}

  Request& request_;
};

}  // namespace seemly::server

#endif  // SEEMLY_SERVER_REQUEST_PARSER_H_
