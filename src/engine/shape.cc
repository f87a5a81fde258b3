#include "engine/shape.h"

#include <fmt/core.h>

#include "engine/kernels.h"
#include "seemly/error.h"

namespace seemly::engine {
namespace {

constexpr size_t kMostGroups = 8;

void check_size(std::string_view name, size_t value, size_t least, size_t most) {
  if (value < least || value > most) {
    throw Error(fmt::format("the network's {} must be from {} to {}, not {}", name, least, most, value));
  }
}

}  // namespace

size_t Shape::features() const {
  size_t count = 0;
  for (const FilterGroup& group : groups) count += group.filters;
  return count;
}

size_t Shape::columns() const {
  size_t count = 0;
  for (const FilterGroup& group : groups) count += group.width * group.filters;
  return count;
}

void Shape::check() const {
  check_size("dimensions", dimensions, 1, 2048);
  check_size("number of filter widths", groups.size(), 1, kMostGroups);
  for (const FilterGroup& group : groups) {
    check_size("filter width", group.width, 1, kWidestFilter);
    check_size("number of filters", group.filters, 1, 2048);
  }
  check_size("filters times their widths", columns(), 1, 16384);
  check_size("hidden units", hidden, 1, 4096);
  check_size("n-gram buckets", ngram_buckets, 0, size_t{1} << 22);
}

model::Properties Shape::settings() const {
  model::Properties settings{{"dimensions", std::to_string(dimensions)},
                             {"groups", std::to_string(groups.size())},
                             {"hidden", std::to_string(hidden)},
                             {"ngram_buckets", std::to_string(ngram_buckets)},
                             {"disguises", disguises == text::Disguises::kUndo ? "undo" : "keep"}};
  for (size_t i = 0; i < groups.size(); ++i) {
    settings[fmt::format("group{}_width", i)] = std::to_string(groups[i].width);
    settings[fmt::format("group{}_filters", i)] = std::to_string(groups[i].filters);
  }
  return settings;
}

Shape Shape::of(const model::Info& info) {
  Shape shape{info.whole_setting("dimensions"),
              {},
              info.whole_setting("hidden"),
              info.whole_setting("ngram_buckets"),
              info.setting("disguises") == "undo" ? text::Disguises::kUndo : text::Disguises::kKeep};
  for (size_t i = 0; i < info.whole_setting("groups"); ++i) {
    shape.groups.push_back(
        {info.whole_setting(fmt::format("group{}_width", i)), info.whole_setting(fmt::format("group{}_filters", i))});
  }
  shape.check();
  return shape;
}

}  // namespace seemly::engine
