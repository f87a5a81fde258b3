#ifndef SEEMLY_SYSTEMS_CATALOGUE_H_
#define SEEMLY_SYSTEMS_CATALOGUE_H_

#include <optional>
#include <string>
#include <string_view>

namespace seemly::systems {

// Systems that are trained and loaded by the same code.
enum class Family { kCnn, kLstm, kLogistic, kFastText, kRules, kConstant };

std::optional<Family> find_family(std::string_view system);

// Throws UsageError, listing the systems, for a name that is none of them.
Family family_of(std::string_view system);

// "cnn, lstm, ...".
std::string list_systems();

}  // namespace seemly::systems

#endif  // SEEMLY_SYSTEMS_CATALOGUE_H_
