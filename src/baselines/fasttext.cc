// libfasttext's model and loss, fed with our words. Its own front end reads only files, so it would put the user's
// texts on disk, and would take any word that begins with __label__ for a label.

#include <fasttext/densematrix.h>
#include <fasttext/loss.h>
#include <fasttext/model.h>
#include <fmt/core.h>

#include <cmath>

#include "base/random.h"
#include "baselines/linear.h"
#include "baselines/linear_model.h"
#include "seemly/error.h"

namespace seemly::baselines {
namespace {

constexpr size_t kMostDimensions = 1024;

struct Matrices {
  std::shared_ptr<fasttext::DenseMatrix> words;  // The last row is the end of a line.
  std::shared_ptr<fasttext::DenseMatrix> classes;
};

Matrices fit_head(const dataset::Dataset& data, const Corpus& corpus, const model::Head& head,
                  const FastTextOptions& options, uint64_t seed) {
  const int32_t line_end = corpus.lexicon.size();
  const size_t classes = head.binary() ? 2 : head.size;
  Matrices matrices = {std::make_shared<fasttext::DenseMatrix>(line_end + 1, options.dimensions),
                       std::make_shared<fasttext::DenseMatrix>(classes, options.dimensions)};
  Random random(seed);
  for (float& value : std::span(matrices.words->data(), (line_end + 1) * options.dimensions)) {
    value = random.uniform(-1, 1) / options.dimensions;
  }
  std::shared_ptr<fasttext::Matrix> output = matrices.classes;  // The loss keeps a reference to this pointer.
  fasttext::Model network(matrices.words, output, std::make_shared<fasttext::SoftmaxLoss>(output), true);
  fasttext::Model::State state(options.dimensions, classes, 0);

  std::vector<size_t> rows;
  for (size_t row = 0; row < data.size(); ++row) {
    if (data.examples[row].has(head)) rows.push_back(row);
  }
  const size_t steps = options.epochs * rows.size();
  std::vector<int32_t> line;
  for (size_t step = 0; step < steps; ++step) {
    if (step % rows.size() == 0) random.shuffle(rows);
    const size_t row = rows[step % rows.size()];
    line.assign(corpus.texts[row].begin(), corpus.texts[row].end());
    line.push_back(line_end);
    const float rate = options.learning_rate * (1 - static_cast<double>(step) / steps);
    network.update(line, {static_cast<int32_t>(data.examples[row].answer(head))}, 0, rate, state);
  }
  return matrices;
}

// Nothing non-linear lies between the two matrices, so their product says all.
void fold(const Matrices& matrices, const model::Head& head, LinearModel& linear) {
  fasttext::Vector vector(matrices.words->cols());
  for (int32_t word = 0; word < matrices.words->rows(); ++word) {
    vector.zero();
    vector.addRow(*matrices.words, word);
    float* logits =
        word + 1 == matrices.words->rows() ? linear.bias.data() : &linear.weights[word * linear.bias.size()];
    for (size_t place = 0; place < head.size; ++place) {
      const float logit = matrices.classes->dotRow(vector, place);
      logits[head.first + place] = head.binary() ? matrices.classes->dotRow(vector, 1) - logit : logit;
      if (!std::isfinite(logits[head.first + place])) throw fasttext::DenseMatrix::EncounteredNaNError();
    }
  }
}

}  // namespace

model::ModelFile fit_fasttext(const dataset::Dataset& data, const FastTextOptions& options, uint64_t seed) {
  if (options.dimensions == 0 || options.dimensions > kMostDimensions) {
    throw UsageError(fmt::format("fastText's dimensions must be from 1 to {}", kMostDimensions));
  }
  const Corpus corpus(data);
  LinearModel linear(data, corpus);
  linear.info.system = "fasttext";
  linear.info.training["options"] = fmt::format("{} dimensions, {} epochs, learning rate {}, seed {}",
                                                options.dimensions, options.epochs, options.learning_rate, seed);
  try {
    for (const model::Head& head : data.outputs.heads) fold(fit_head(data, corpus, head, options, seed), head, linear);
  } catch (const fasttext::DenseMatrix::EncounteredNaNError&) {
    throw Error(fmt::format("training diverged; try a learning rate below {}", options.learning_rate));
  }
  return linear.package(corpus);
}

}  // namespace seemly::baselines
