#include "systems/train.h"

#include "baselines/constant.h"
#include "baselines/rules.h"
#include "systems/catalogue.h"
#include "systems/load.h"
#include "train/tuning.h"

namespace seemly::systems {
namespace {

model::ModelFile with_tuned_thresholds(const model::ModelFile& file, const dataset::Dataset& development) {
  model::Info info = file.info();
  info.outputs =
      train::with_best_thresholds(info.outputs, development, train::scores_of(*make_scorer(file), development));
  return file.with_info(info);
}

}  // namespace

model::ModelFile train(const dataset::Dataset& training, const dataset::Dataset& development,
                       const TrainOptions& options, const Progress& progress, const dataset::Dataset* reference) {
  const train::CnnOptions& cnn = options.cnn;
  switch (family_of(options.system)) {
    case Family::kCnn:
      break;
    case Family::kLstm: {
      const baselines::LstmOptions lstm{options.system == "bilstm", options.units, cnn.vectors,
                                        cnn.regularisation,         cnn.schedule,  cnn.seed};
      return with_tuned_thresholds(fit_lstm(training, development, lstm, progress), development);
    }
    case Family::kLogistic:
      return with_tuned_thresholds(baselines::fit_logistic(training, {options.cost, cnn.schedule.balance_classes}),
                                   development);
    case Family::kFastText:
      return with_tuned_thresholds(fit_fasttext(training, options.fasttext, cnn.seed), development);
    case Family::kRules:
      return baselines::train_rules(options.system, training, {options.lists, cnn.seed});
    case Family::kConstant:
      return baselines::make_constant(options.system == "all-off");
  }
  return train_cnn(training, development, cnn, progress, reference);
}

}  // namespace seemly::systems
