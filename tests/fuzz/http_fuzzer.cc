// Input: a choice of server, then a request as it would come from a socket. Unless the request gives its own length,
// all that follows its head is its body.
#include <simdjson.h>

#include "classify/any_scorer.h"
#include "classify/cnn_scorer.h"
#include "fuzz/harness.h"
#include "server/request_parser.h"
#include "server/service.h"
#include "support/scratch_folder.h"

namespace seemly::fuzz {
namespace {

using namespace server;

std::unique_ptr<Service> make_service(const AccessRules& rules, std::unique_ptr<feedback::Store> store) {
  const auto scorer = std::make_shared<CnnScorer>(model::ModelFile::open(SEEMLY_FIXTURES "/format1/cnn.safetensors"));
  auto setup = std::make_shared<const Setup>(Setup{classifier_of(scorer), Access(rules)});
  const auto log = [](std::string_view message) { require(false, std::string(message).c_str()); };
  return std::make_unique<Service>([setup] { return setup; }, std::move(store), log);
}

bool parse(std::string_view bytes, Request& request) {
  RequestParser parser(request);
  boost::beast::error_code failure;
  const size_t used = parser.put(boost::asio::buffer(bytes.data(), bytes.size()), failure);
  if (failure || !parser.is_done()) return false;
  if (request.body.empty()) request.body = bytes.substr(used);
  return true;
}

void require_json(std::string_view text) {
  static simdjson::dom::parser parser;
  require(parser.parse(text.data(), text.size()).error() == simdjson::SUCCESS, "JSON answers are valid");
}

// The caller's ids are repeated in the answer, and must not be able to add lines to it.
void check_batch(std::string_view body) {
  for (size_t at = 0; (at = body.find("\r\n\r\n{", at)) != std::string_view::npos;) {
    at += 4;
    require_json(body.substr(at, body.find("\r\n--batch_seemly", at) - at));
  }
  for (size_t at = 0; (at = body.find_first_of("\r\n", at)) != std::string_view::npos; at += 2) {
    require(body.substr(at, 2) == "\r\n", "a batch's lines end in CRLF");
  }
}

}  // namespace

void try_input(std::string_view input) {
  static const test::ScratchFolder kFolder;
  static const std::unique_ptr<Service> kServices[] = {
      make_service({}, std::make_unique<feedback::Store>(kFolder.path() / "f.db", feedback::Store::IfMissing::kCreate)),
      make_service({.keys = {"alpha", "beta"}, .host_names = {"seemly.example"}}, nullptr)};
  Service& service = *kServices[take_choice(input, std::size(kServices))];
  Request request;
  if (!parse(input, request)) return;
  Response response;
  service.handle(request, response);
  if (response.content_type == kJson) require_json(response.body);
  if (response.content_type.starts_with("multipart/")) check_batch(response.body);
  if (response.content_type == "application/jsonl") {
    for (std::string_view rest = response.body; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
      require(rest.starts_with('{') && rest.find('\n') != std::string_view::npos, "a file's results are one a line");
    }
  }
}

}  // namespace seemly::fuzz
