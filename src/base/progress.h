#ifndef SEEMLY_BASE_PROGRESS_H_
#define SEEMLY_BASE_PROGRESS_H_

#include <functional>
#include <string_view>

namespace seemly {

// Hears how far a long job is, from 0 to 1, with a few words on its state. May be empty.
using Progress = std::function<void(double share_done, std::string_view state)>;

}  // namespace seemly

#endif  // SEEMLY_BASE_PROGRESS_H_
