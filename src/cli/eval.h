#ifndef SEEMLY_CLI_EVAL_H_
#define SEEMLY_CLI_EVAL_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/model_options.h"
#include "dataset/load.h"
#include "evaluate/reproduce.h"
#include "systems/train.h"

namespace seemly::cli {

struct EvalCommand {
  std::vector<std::filesystem::path> files;
  dataset::LoadOptions load;

  // What is measured: a model, a file of predictions, or a system in cross-validation.
  ModelOptions model;
  std::filesystem::path predictions;
  size_t folds = 0;
  systems::TrainOptions training;  // Its seed serves the folds and the resampling too.

  std::string rival_model;
  std::filesystem::path rival_predictions;
  std::optional<double> precision;
  size_t resamples = 1000;

  bool json = false;
  std::filesystem::path output;  // Empty: standard output.
  std::filesystem::path report;
  size_t threads = 0;  // 0: all cores.
};

void eval(const EvalCommand& command);

void reproduce(const evaluate::ReproduceOptions& options, size_t threads);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_EVAL_H_
