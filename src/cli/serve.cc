#include "cli/serve.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>

#include "cli/terminal.h"
#include "records/encoding.h"
#include "records/spelling.h"

namespace seemly::cli {
namespace {

constexpr size_t kSpareDescriptors = 200;

void add_keys(std::istream& source, char separator, std::vector<std::string>& keys) {
  for (std::string line; std::getline(source, line, separator);) {
    const std::string_view key = records::trim(
        std::string_view(line).substr(line.starts_with(records::kByteOrderMark) ? records::kByteOrderMark.size() : 0));
    if (!key.empty() && !key.starts_with('#')) keys.emplace_back(key);
  }
}

// An empty source of keys is an error, since it would open the server to all.
std::vector<std::string> read_keys(const ServeCommand& command) {
  std::vector<std::string> keys;
  if (!command.keys.empty()) {
    std::ifstream file(command.keys);
    add_keys(file, '\n', keys);
    if (keys.empty())
      throw Error(fmt::format("{} cannot be read or holds no key; write one on each line", command.keys.string()));
  }
  if (const char* listed = std::getenv("SEEMLY_API_KEYS")) {
    std::istringstream list(listed);
    add_keys(list, ',', keys);
    if (keys.empty()) throw Error("SEEMLY_API_KEYS is set but holds no key");
  }
  if (keys.empty() && !command.no_keys && !server::is_loopback(command.transport.host)) {
    throw UsageError(
        "other machines could reach this address: give API keys with --keys FILE or SEEMLY_API_KEYS, or add --no-keys");
  }
  return keys;
}

std::shared_ptr<const server::Setup> load_setup(const ServeCommand& command) {
  server::AccessRules access = command.access;
  access.keys = read_keys(command);
  access.any_host_may_score = command.no_keys;
  return std::make_shared<server::Setup>(
      server::Setup{make_classifier(command.model), server::Access(access), command.language, command.any_language});
}

// Returns how many connections the system lets this process hold.
size_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_max - std::min<size_t>(kSpareDescriptors, limit.rlim_max / 2);
}

}  // namespace

void serve(const ServeCommand& command) {
  // Blocked before any thread starts, so that they arrive only where they are waited for.
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  // Otherwise glibc learns to keep large blocks, and one burst of big requests would be held for good.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);

  server::TransportOptions options = command.transport;
  options.most_connections = std::min(options.most_connections, raise_descriptor_limit());
  std::unique_ptr<feedback::Store> store;
  if (!command.feedback.empty())
    store = std::make_unique<feedback::Store>(command.feedback, feedback::Store::IfMissing::kCreate);
  server::Service service([&] { return load_setup(command); }, std::move(store), say);
  const server::Transport transport(service, options);
  say("listening on " + transport.url());

  for (int signal = 0; sigwait(&signals, &signal) == 0 && signal == SIGHUP;) {
    try {
      service.reload();
      say("reloaded");
    } catch (const std::exception& failure) {
      say(fmt::format("not reloaded, so nothing has changed: {}", failure.what()));
    }
  }
  say("finishing the requests under way");
}

}  // namespace seemly::cli
