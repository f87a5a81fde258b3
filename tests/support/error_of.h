#ifndef SEEMLY_TESTS_SUPPORT_ERROR_OF_H_
#define SEEMLY_TESTS_SUPPORT_ERROR_OF_H_

#include <string>

#include "seemly/error.h"

namespace seemly::test {

// The message of the Error that `action` throws, or nothing if it succeeds.
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& failure) {
    return failure.what();
  }
  return {};
}

}  // namespace seemly::test

#endif  // SEEMLY_TESTS_SUPPORT_ERROR_OF_H_
