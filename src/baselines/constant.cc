#include "baselines/constant.h"

#include <algorithm>

namespace seemly::baselines {
namespace {

constexpr char kAllOff[] = "all-off";

class ConstantScorer : public Scorer {
 public:
  using Scorer::Scorer;

  void score(std::span<const std::string_view> /*texts*/, BatchScores& batch) const override {
    std::fill(batch.scores.begin(), batch.scores.end(), file().info().system == kAllOff ? 1 : 0);
  }
};

}  // namespace

model::ModelFile make_constant(bool offensive) {
  model::Info info;
  info.system = offensive ? kAllOff : "all-not";
  info.outputs.add_binary(model::kOffensive);
  return {info, {}};
}

std::shared_ptr<const Scorer> load_constant(model::ModelFile file) {
  return std::make_shared<ConstantScorer>(std::move(file));
}

}  // namespace seemly::baselines
