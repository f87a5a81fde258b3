#include "evaluate/papers.h"

#include <fmt/core.h>

#include "dataset/load.h"

namespace seemly::evaluate {
namespace {

std::filesystem::path olid_file(const std::filesystem::path& folder, const std::string& name) {
  for (const char* ending : {"", ".gz"}) {
    if (std::filesystem::exists(folder / (name + ending))) return folder / (name + ending);
  }
  throw Error(fmt::format("{} has no {}; name the folder of OLID's files, which scripts/download-data fetches",
                          folder.string(), name));
}

}  // namespace

Level::Level(const std::filesystem::path& folder, char letter)
    : training(dataset::load({olid_file(folder, "olid-training-v1.0.tsv")},
                             {.labels = {fmt::format("subtask_{}", letter)}})),
      test(dataset::load({olid_file(folder, fmt::format("testset-level{}.tsv", letter))},
                         {.gold = olid_file(folder, fmt::format("labels-level{}.csv", letter))})) {
  const std::string_view heads[] = {model::kOffensive, model::kTargeted, model::kTargetHead};
  for (const dataset::Dataset* data : {&training, &test}) {
    if (data->outputs.heads.size() == 1 && data->outputs.heads[0].name == heads[letter - 'a']) continue;
    throw Error(fmt::format("the labels for {} are not those of OLID's level {}", data->source, letter));
  }
}

Spread Runs::spread(const std::function<double(const metrics::Confusion&)>& figure) const {
  std::vector<double> values;
  values.reserve(confusions.size());
  for (const metrics::Confusion& confusion : confusions) values.push_back(figure(confusion));
  return spread_of(values);
}

metrics::Quality Runs::mean(const std::function<metrics::Quality(const metrics::Confusion&)>& quality) const {
  const auto part = [&](double metrics::Quality::*member) {
    return spread([&](const metrics::Confusion& confusion) { return quality(confusion).*member; }).mean;
  };
  return {part(&metrics::Quality::precision), part(&metrics::Quality::recall), part(&metrics::Quality::f1)};
}

metrics::Quality Runs::of(Label label) const {
  return mean([&](const metrics::Confusion& confusion) { return confusion.of(label); });
}

std::string beside(double ours, std::optional<double> theirs, Scale scale) {
  const int decimals = scale == Scale::kPercent ? 2 : 4;
  const std::string figure = fmt::format("{:.{}f}", scale == Scale::kPercent ? 100 * ours : ours, decimals);
  return theirs ? fmt::format("{} ({:.{}f})", figure, *theirs, decimals) : figure + std::string(figure.size() + 3, ' ');
}

std::vector<std::string> quality_row(std::string name, const metrics::Quality& ours,
                                     const std::optional<metrics::Quality>& theirs, Scale scale) {
  const auto cell = [&](double metrics::Quality::*member) {
    return beside(ours.*member, theirs ? std::optional((*theirs).*member) : std::nullopt, scale);
  };
  return {std::move(name), cell(&metrics::Quality::precision), cell(&metrics::Quality::recall),
          cell(&metrics::Quality::f1)};
}

}  // namespace seemly::evaluate
