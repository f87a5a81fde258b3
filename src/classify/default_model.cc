#include "classify/default_model.h"

#include "classify/cnn_scorer.h"

namespace seemly {

namespace embedded {
std::string_view model_file();
}

model::ModelFile default_model() { return model::ModelFile::embedded(embedded::model_file()); }

std::shared_ptr<const Scorer> default_scorer() {
  static const std::shared_ptr<const Scorer> scorer = std::make_shared<CnnScorer>(default_model());
  return scorer;
}

}  // namespace seemly
