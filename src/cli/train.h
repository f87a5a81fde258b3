#ifndef SEEMLY_CLI_TRAIN_H_
#define SEEMLY_CLI_TRAIN_H_

#include <filesystem>
#include <string>
#include <vector>

#include "dataset/load.h"
#include "systems/train.h"

namespace seemly::cli {

struct TrainCommand {
  std::vector<std::filesystem::path> files;
  std::filesystem::path output;
  std::filesystem::path development;
  std::filesystem::path reference;
  std::string from;
  std::vector<std::string> flags;  // Each SCORE[=THRESHOLD].
  size_t threads = 0;              // 0: all cores.
  dataset::LoadOptions load;
  systems::TrainOptions training;
};

void train(const TrainCommand& command);

// Splits NAME=NUMBER; the number is optional. Throws UsageError.
std::pair<std::string, std::optional<float>> named_number(std::string_view option, const std::string& text);

}  // namespace seemly::cli

#endif  // SEEMLY_CLI_TRAIN_H_
