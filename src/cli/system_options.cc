#include "cli/system_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "seemly/error.h"
#include "systems/catalogue.h"

namespace seemly::cli {

void check_options_apply(const std::string& system, const std::function<bool(const std::string&)>& given) {
  struct Use {
    std::vector<std::string> options;
    std::vector<std::string_view> systems;
  };
  const Use uses[] = {
      {{"--from", "--calibrate", "--span-column", "--ngram-buckets", "--widths", "--filters", "--hidden", "--paper",
        "--misspell", "--word-weight"},
       {"cnn"}},
      {{"--vectors", "--vocabulary", "--multichannel", "--dropout", "--max-norm", "--vector-rate", "--label-weight",
        "--batch", "--patience", "--weight-column"},
       {"cnn", "lstm", "bilstm"}},
      {{"--dimensions", "--epochs", "--rate"}, {"cnn", "lstm", "bilstm", "fasttext"}},
      {{"--class-weights"}, {"cnn", "lstm", "bilstm", "logistic"}},
      {{"--flag"}, {"cnn", "lstm", "bilstm", "logistic", "fasttext"}},
      {{"--units"}, {"lstm", "bilstm"}},
      {{"--cost"}, {"logistic"}},
      {{"--lists"}, {"rules-a2", "rules-a3"}},
  };
  systems::family_of(system);
  for (const Use& use : uses) {
    const auto option = std::ranges::find_if(use.options, given);
    if (option == use.options.end() || std::ranges::count(use.systems, system) > 0) continue;
    throw UsageError(
        fmt::format("{} means nothing to {}; it is for --system {}", *option, system, fmt::join(use.systems, ", ")));
  }
}

}  // namespace seemly::cli
