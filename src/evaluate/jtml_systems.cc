#include "evaluate/jtml_systems.h"

#include <fmt/core.h>

#include "seemly/error.h"

namespace seemly::evaluate {
namespace {

constexpr size_t kFilters = 128;
constexpr size_t kWords = 30000;
constexpr size_t kQuickEpochs = 2;

}  // namespace

JtmlSystems::JtmlSystems(const ReproduceOptions& options, const dataset::Dataset& data)
    : quick_(options.quick), stand_ins_(options.stand_ins) {
  for (const std::string& given : options.vectors) {
    const std::string prefix = given.substr(0, given.find('='));
    const bool named = prefix != given && (prefix == kWord2vec || prefix == kFastText);
    const std::string kind = named ? prefix : kFastText;
    if (has_vectors(kind))
      throw UsageError(fmt::format("two files are given as {} vectors; write word2vec=FILE and fasttext=FILE", kind));
    const std::filesystem::path path = given.substr(named ? prefix.size() + 1 : 0);
    // Twice as many, since several spellings in a file fold to one word.
    vectors_.emplace(kind, Vectors{path.filename(), VectorExtract(path, data, 2 * kWords)});
  }
}

std::string JtmlSystems::main_vectors() const {
  return has_vectors(kFastText) ? kFastText : has_vectors(kWord2vec) ? kWord2vec : kRandom;
}

std::string JtmlSystems::describe_vectors(const std::string& kind) const {
  std::string name = kind == kFastText ? "fastText" : kind;
  if (!vectors_.contains(kind)) return name;
  return fmt::format("{}{} ({})", name, stand_ins_ ? " stand-in" : "", vectors_.at(kind).file_name);
}

std::string JtmlSystems::describe_sizes() const {
  const systems::TrainOptions options = options_for("cnn", kRandom, 0);
  return fmt::format("up to {} dimensions; {} filters of width {} and {} hidden units; {} LSTM units each way",
                     options.cnn.vectors.dimensions, kFilters, options.cnn.groups[0].width, options.cnn.hidden,
                     options.units);
}

systems::TrainOptions JtmlSystems::options_for(const std::string& system, const std::string& vectors,
                                               uint64_t seed) const {
  systems::TrainOptions options;
  options.cnn.vectors.multichannel = system == "multichannel";
  options.system = options.cnn.vectors.multichannel ? "cnn" : system;
  options.cnn.keep_to_the_paper();
  options.cnn.word_learning.weight = 0;  // No table needs to know which words offend.
  options.cnn.groups[0].filters = kFilters;
  options.cnn.vectors.most_words = kWords;
  if (vectors != kRandom) options.cnn.vectors.file = vectors_.at(vectors).extract.path();
  if (quick_) options.cnn.schedule.epochs = kQuickEpochs;
  options.cnn.seed = seed;
  return options;
}

}  // namespace seemly::evaluate
