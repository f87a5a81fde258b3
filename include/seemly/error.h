#ifndef SEEMLY_ERROR_H_
#define SEEMLY_ERROR_H_

#include <stdexcept>

namespace seemly {

// A failure whose message is meant for the user: what was found, what was expected and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The request itself makes no sense, whatever the data. The command line exits with status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace seemly

#endif  // SEEMLY_ERROR_H_
