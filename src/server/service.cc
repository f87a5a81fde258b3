#include "server/service.h"

#include <chrono>

#include "classify/any_scorer.h"
#include "server/batch.h"

namespace seemly::embedded {
std::string_view index_html();
std::string_view page_css();
std::string_view common_js();
std::string_view page_js();
std::string_view table_js();
std::string_view openapi_json();
std::string_view discovery_json();
}  // namespace seemly::embedded

namespace seemly::server {
namespace {

// Holds Perspective's longest comment, and takes well under a millisecond.
constexpr size_t kLargestQuickBody = size_t{24} << 10;
constexpr size_t kLargestBatchAnswer = size_t{64} << 20;
constexpr std::string_view kBatchPath = "/batch";
constexpr std::string_view kScript = "text/javascript; charset=utf-8";

void send_asset(const Call& call, std::string_view content_type, std::string_view bytes) {
  call.response = {200, content_type,
                   "Content-Security-Policy: default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
                   "frame-ancestors 'none'\r\nReferrer-Policy: same-origin\r\n",
                   std::string(bytes)};
}

// Clients build their calls from the address in this document, so it must be the one that they used.
void send_discovery(const Call& call) {
  constexpr std::string_view kPlaceholder = R"("ROOT")";
  const Headers& headers = call.request.headers;
  const std::string root =
      json_string((headers.forwarded_protocol == "https" ? "https://" : "http://") + headers.host + "/");
  std::string& body = call.response.body = embedded::discovery_json();
  for (size_t at = body.find(kPlaceholder); at != std::string::npos; at = body.find(kPlaceholder, at + root.size())) {
    body.replace(at, kPlaceholder.size(), root);
  }
}

void send_metrics(const Call& call) {
  call.response.content_type = "text/plain; version=0.0.4; charset=utf-8";
  call.response.body = call.metrics.exposition(scorer_of(call.setup.classifier).file().checksum());
}

enum class Guard {
  kPublic,    // Says nothing about this server's data, so a link from anywhere may lead to it.
  kEachPart,  // A batch.
  kKey,       // Not counted against the rate limit.
  kKeyAndRate,
  kGoogle,  // The same, with Google's statuses.
};

struct Route {
  std::string_view method;
  std::string_view path;  // One that ends in a slash, other than the root, is followed by an id.
  void (*answer)(const Call&);
  Guard guard = Guard::kPublic;
  Lane lane = Lane::kQuick;

  bool matches(std::string_view given) const {
    return path.size() > 1 && path.back() == '/' ? given.starts_with(path) : given == path;
  }
};

constexpr Route kRoutes[] = {
    {"POST", "/v1alpha1/comments:analyze", analyze, Guard::kGoogle},
    {"POST", "/v1/classify", classify_texts, Guard::kKeyAndRate},
    {"POST", "/v1/censor", censor_texts, Guard::kKeyAndRate},
    {"POST", "/v1/classify-file", classify_file, Guard::kKeyAndRate, Lane::kHeavy},
    {"POST", kBatchPath, nullptr, Guard::kEachPart, Lane::kHeavy},
    {"POST", "/v1alpha1/comments:suggestscore", suggest_score, Guard::kGoogle, Lane::kStorage},
    {"POST", "/v1/feedback", add_feedback, Guard::kKeyAndRate, Lane::kStorage},
    {"GET", "/v1/feedback", list_feedback, Guard::kKeyAndRate, Lane::kStorage},
    {"DELETE", "/v1/feedback/", delete_feedback, Guard::kKeyAndRate, Lane::kStorage},
    {"GET", "/v1/model", describe_model, Guard::kKey},
    {"GET", "/metrics", send_metrics, Guard::kKey},
    {"GET", "/healthz", [](const Call& call) { call.response.body = R"({"status":"ok"})"; }},
    {"GET", "/$discovery/rest", send_discovery},
    {"GET", "/openapi.json", [](const Call& call) { send_asset(call, kJson, embedded::openapi_json()); }},
    {"GET", "/", [](const Call& call) { send_asset(call, "text/html; charset=utf-8", embedded::index_html()); }},
    {"GET", "/page.css", [](const Call& call) { send_asset(call, "text/css; charset=utf-8", embedded::page_css()); }},
    {"GET", "/common.js", [](const Call& call) { send_asset(call, kScript, embedded::common_js()); }},
    {"GET", "/page.js", [](const Call& call) { send_asset(call, kScript, embedded::page_js()); }},
    {"GET", "/table.js", [](const Call& call) { send_asset(call, kScript, embedded::table_js()); }}};

const Route* find_route(const Request& request) {
  const std::string path = request.path();
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
  for (const Route& route : kRoutes) {
    if (route.matches(path) && route.method == method) return &route;
  }
  return nullptr;
}

[[noreturn]] void refuse_route(const Request& request, Response& response) {
  std::string allowed;
  for (const Route& route : kRoutes) {
    if (route.matches(request.path())) allowed.append(allowed.empty() ? "" : ", ").append(route.method);
  }
  if (allowed.empty()) throw HttpError(404, "There is no such path; /openapi.json lists them.");
  response.headers += "Allow: " + allowed + "\r\n";
  throw HttpError(405, "This path takes " + allowed + ".");
}

void guard(const Route& route, const Request& request, const Access& access) {
  if (route.guard == Guard::kPublic) return;
  access.check_site(request.headers, route.lane == Lane::kStorage);
  if (route.guard == Guard::kEachPart) return;
  const size_t key = access.check_key(request, route.guard == Guard::kGoogle);
  if (route.guard != Guard::kKey) access.check_rate(key);
}

}  // namespace

Service::Service(Loader loader, std::unique_ptr<feedback::Store> feedback, Log log)
    : loader_(std::move(loader)), setup_(loader_()), feedback_(std::move(feedback)), log_(std::move(log)) {}

void Service::reload() {
  std::shared_ptr<const Setup> fresh;
  try {
    fresh = loader_();
  } catch (...) {
    metrics_.count_reload(false);
    throw;
  }
  metrics_.count_reload(true);
  const std::scoped_lock lock(mutex_);
  setup_.swap(fresh);
}

std::shared_ptr<const Setup> Service::setup() const {
  const std::scoped_lock lock(mutex_);
  return setup_;
}

Lane Service::lane_of(const Request& request) {
  const Route* route = find_route(request);
  if (route == nullptr) return Lane::kQuick;
  return route->lane == Lane::kQuick && request.body.size() > kLargestQuickBody ? Lane::kHeavy : route->lane;
}

void Service::handle(const Request& request, Response& response, bool in_batch) {
  const auto start = std::chrono::steady_clock::now();
  const Route* route = find_route(request);
  try {
    if (route == nullptr) refuse_route(request, response);
    if (in_batch && route->guard != Guard::kGoogle)
      throw HttpError(400, "A batch may hold only analyze and suggestscore calls.");
    const std::shared_ptr<const Setup> current = setup();
    guard(*route, request, current->access);
    const Call call{request, response, *current, metrics_, feedback_.get()};
    route->path == kBatchPath ? handle_batch(call) : route->answer(call);
  } catch (const HttpError& failure) {
    response.set_error(failure.status, failure.what(), failure.details);
  } catch (const std::exception& failure) {
    log_(failure.what());
    response.set_error(500, "The server failed; its log says why.");
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  metrics_.count_request(route != nullptr ? route->path : "other", response.status, spent.count());
}

void Service::handle_batch(const Call& call) {
  for (const Request& request : split_batch(call.request)) {
    Response part;
    if (call.response.body.size() > kLargestBatchAnswer) {
      part.set_error(413, "The batch's answers are over the limit of 64 MiB; send it in parts.");
    } else {
      handle(request, part, /*in_batch=*/true);
    }
    append_to_batch(request.headers.content_id, part, call.response);
  }
  finish_batch(call.response);
}

}  // namespace seemly::server
