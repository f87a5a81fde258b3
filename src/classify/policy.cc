#include "seemly/policy.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>

#include "seemly/error.h"

namespace seemly {
namespace {

constexpr size_t kLargestFile = size_t{64} << 20;
constexpr size_t kMostKeyParts = 16;

// Just past the TOML string that opens here, or the end if it is never closed.
size_t end_of_string(std::string_view toml, size_t at) {
  const char quote = toml[at];
  const std::string mark(toml.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
  for (at += mark.size(); at < toml.size(); at += toml[at] == '\\' && quote == '"' ? 2 : 1) {
    if (toml.substr(at).starts_with(mark)) return mark.size() == 1 ? at + 1 : toml.find_first_not_of(quote, at);
  }
  return toml.size();
}

// toml++ limits the nesting of brackets but not that of keys such as a.b.c, where it runs out of stack.
std::optional<size_t> find_deep_key(std::string_view toml) {
  size_t parts = 1;
  for (size_t at = 0; (at = toml.find_first_of("\"'#.=,\n", at)) != std::string_view::npos;) {
    if (toml[at] == '"' || toml[at] == '\'') {
      at = end_of_string(toml, at);
    } else if (toml[at] == '#') {
      at = toml.find('\n', at);
    } else {
      parts = toml[at++] == '.' ? parts + 1 : 1;
      if (parts > kMostKeyParts) return at;
    }
  }
  return std::nullopt;
}

class PolicyReader {
 public:
  explicit PolicyReader(const std::filesystem::path& path) : path_(path.string()) {}

  Policy read() const {
    Policy policy;
    for (const auto& [key, node] : parse()) {
      if (key == "thresholds") {
        policy.thresholds = thresholds(node);
      } else if (key == "allow") {
        policy.allowed = phrases(node);
      } else if (key == "block") {
        policy.blocked = phrases(node);
      } else {
        fail(key.source(), fmt::format("unknown key '{}'; a policy has allow, block and [thresholds]", key.str()));
      }
    }
    return policy;
  }

 private:
  toml::table parse() const {
    std::error_code failure;
    const size_t size = std::filesystem::file_size(path_, failure);
    if (failure) throw Error(fmt::format("cannot read the policy {}: {}", path_, failure.message()));
    if (size > kLargestFile) throw Error(fmt::format("the policy {} is over the limit of 64 MiB", path_));
    std::string text(size, '\0');
    if (!std::ifstream(path_, std::ios::binary).read(text.data(), size)) {
      throw Error(fmt::format("cannot read the policy {}: {}", path_, std::generic_category().message(errno)));
    }
    if (const std::optional<size_t> at = find_deep_key(text)) {
      throw Error(fmt::format("{}, line {}: too many dots outside quotes; a policy has allow, block and [thresholds]",
                              path_, 1 + std::count(text.begin(), text.begin() + *at, '\n')));
    }
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      fail(error.source(), fmt::format("not valid TOML in UTF-8: {}", error.description()));
    }
  }

  std::vector<Policy::Threshold> thresholds(const toml::node& table) const {
    if (!table.is_table()) fail(table.source(), "write [thresholds] on a line, then one `score = number` a line");
    std::vector<Policy::Threshold> found;
    for (const auto& [key, node] : *table.as_table()) {
      if (key == "allow" || key == "block") fail(key.source(), fmt::format("move '{}' above [thresholds]", key.str()));
      Policy::Threshold threshold{std::string(key.str()), std::nullopt, origin(key.source())};
      if (node.is_number()) {
        threshold.value = node.value_or(-1.0);
      } else if (node.value_exact<bool>() != false) {
        fail(node.source(), fmt::format("'{}' must be a number from 0 to 1, or false to turn it off", key.str()));
      }
      found.push_back(std::move(threshold));
    }
    return found;
  }

  std::vector<std::string> phrases(const toml::node& list) const {
    if (!list.is_array()) fail(list.source(), R"(expected a list, such as ["a word", "another"])");
    std::vector<std::string> found;
    for (const toml::node& entry : *list.as_array()) {
      if (!entry.is_string()) fail(entry.source(), "each entry of a list must be in quotes");
      found.push_back(entry.as_string()->get());
    }
    return found;
  }

  std::string origin(const toml::source_region& where) const {
    return fmt::format("{}, line {}", path_, where.begin.line);
  }

  [[noreturn]] void fail(const toml::source_region& where, std::string_view cause) const {
    throw Error(fmt::format("{}: {}", origin(where), cause));
  }

  std::string path_;
};

}  // namespace

Policy Policy::load(const std::filesystem::path& path) { return PolicyReader(path).read(); }

}  // namespace seemly
