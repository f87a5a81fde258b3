#ifndef SEEMLY_EVALUATE_JTML_SYSTEMS_H_
#define SEEMLY_EVALUATE_JTML_SYSTEMS_H_

#include <map>
#include <string>

#include "evaluate/reproduce.h"
#include "evaluate/vector_extract.h"
#include "systems/train.h"

namespace seemly::evaluate {

inline constexpr char kRandom[] = "random";
inline constexpr char kWord2vec[] = "word2vec";
inline constexpr char kFastText[] = "fasttext";

// JTML's systems as `reproduce` trains them. The paper gives no sizes, so these are ours.
class JtmlSystems {
 public:
  JtmlSystems(const ReproduceOptions& options, const dataset::Dataset& data);

  bool has_vectors(const std::string& kind) const { return kind == kRandom || vectors_.contains(kind); }

  // The kind that the paper settled on, or the nearest that was given.
  std::string main_vectors() const;

  // Such as "fastText stand-in, tweets.vec".
  std::string describe_vectors(const std::string& kind) const;
  std::string describe_sizes() const;

  // `system` is a name that `seemly train` knows, or "multichannel" for that variant of the CNN.
  systems::TrainOptions options_for(const std::string& system, const std::string& vectors, uint64_t seed) const;

 private:
  struct Vectors {
    std::string file_name;
    VectorExtract extract;
  };

  bool quick_;
  bool stand_ins_;
  std::map<std::string, Vectors> vectors_;
};

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_JTML_SYSTEMS_H_
