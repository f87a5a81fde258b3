#include "dataset/align.h"

#include <fmt/core.h>

#include <algorithm>

#include "seemly/error.h"

namespace seemly::dataset {

Dataset with_outputs(Dataset data, const model::Outputs& outputs) {
  std::vector<const model::Head*> heads;
  std::vector<size_t> places;
  for (const model::Head& own : data.outputs.heads) {
    const model::Head* head = heads.emplace_back(outputs.find_head(own.name));
    for (const model::Score& score : std::span(data.outputs.scores).subspan(own.first, own.size)) {
      const auto place = outputs.find_score(score.name);
      if (head == nullptr || !place || *place - head->first >= head->size || head->binary() != own.binary()) {
        throw Error(fmt::format("{} has the label '{}', which the model and its training data do not", data.source,
                                score.name));
      }
      places.push_back(*place);
    }
  }
  for (Example& example : data.examples) {
    std::vector<float> labels(outputs.scores.size(), NAN);
    for (size_t i = 0; i < heads.size(); ++i) {
      if (example.has(data.outputs.heads[i])) std::fill_n(&labels[heads[i]->first], heads[i]->size, 0.0F);
    }
    for (size_t i = 0; i < places.size(); ++i) labels[places[i]] = example.labels[i];
    example.labels = std::move(labels);
  }
  data.outputs = outputs;
  return data;
}

}  // namespace seemly::dataset
