#include "evaluate/reproduce.h"

#include <fmt/core.h>

#include "evaluate/papers.h"

namespace seemly::evaluate {

std::string reproduce(const ReproduceOptions& options, const Progress& progress) {
  // Hope takes seconds, so it goes first and shows up any fault in its files.
  const std::string hope = options.only == "jtml" ? "" : reproduce_hope(options);
  const std::string jtml = options.only == "hope" ? "" : reproduce_jtml(options, progress);
  const std::string seeds =
      options.seeds == 1 ? fmt::format("from seed {}", options.seed)
                         : fmt::format("the mean of seeds {} to {}", options.seed, options.seed + options.seeds - 1);
  return fmt::format("Each figure is ours, {}, with the paper's in brackets.\n{}{}", seeds, jtml, hope);
}

}  // namespace seemly::evaluate
