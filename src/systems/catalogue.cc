#include "systems/catalogue.h"

#include <fmt/core.h>

#include <utility>

#include "seemly/error.h"

namespace seemly::systems {
namespace {

constexpr std::pair<std::string_view, Family> kSystems[] = {
    {"cnn", Family::kCnn},           {"lstm", Family::kLstm},         {"bilstm", Family::kLstm},
    {"logistic", Family::kLogistic}, {"fasttext", Family::kFastText}, {"rules-a1", Family::kRules},
    {"rules-a2", Family::kRules},    {"rules-a3", Family::kRules},    {"rules-b1", Family::kRules},
    {"rules-b2", Family::kRules},    {"rules-b3", Family::kRules},    {"rules-c", Family::kRules},
    {"all-not", Family::kConstant},  {"all-off", Family::kConstant},
};

}  // namespace

std::optional<Family> find_family(std::string_view system) {
  for (const auto& [name, family] : kSystems) {
    if (name == system) return family;
  }
  return std::nullopt;
}

Family family_of(std::string_view system) {
  if (const std::optional<Family> family = find_family(system)) return *family;
  throw UsageError(fmt::format("there is no system '{}'; choose from {}", system, list_systems()));
}

std::string list_systems() {
  std::string names;
  for (const auto& [name, family] : kSystems) (names += names.empty() ? "" : ", ") += name;
  return names;
}

}  // namespace seemly::systems
