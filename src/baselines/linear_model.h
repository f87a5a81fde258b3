#ifndef SEEMLY_BASELINES_LINEAR_MODEL_H_
#define SEEMLY_BASELINES_LINEAR_MODEL_H_

#include <span>
#include <vector>

#include "baselines/corpus.h"
#include "model/model_file.h"

namespace seemly::baselines {

inline constexpr char kLogistic[] = "logistic";

struct Feature {
  uint32_t word;
  float value;
};

// Turns a text's words, each with the value 1, into one feature for each distinct word: 1 + ln(count), times `idf`,
// scaled to unit length. This is scikit-learn's TF-IDF with `sublinear_tf`.
void weigh_by_tf_idf(std::span<const float> idf, std::vector<Feature>& features);

// With `idf`, a logit is its bias plus the weights times TF-IDF. Without, it is the mean of the bias and the
// words' weights, the bias standing for fastText's end-of-line token.
struct LinearModel {
  LinearModel(const dataset::Dataset& data, const Corpus& corpus);

  model::ModelFile package(const Corpus& corpus) const;

  model::Info info;
  std::vector<float> weights;  // By word, then score.
  std::vector<float> bias;
  std::vector<float> idf;
};

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_LINEAR_MODEL_H_
