#ifndef SEEMLY_ENGINE_FOLDED_CNN_H_
#define SEEMLY_ENGINE_FOLDED_CNN_H_

#include <span>

#include "engine/embedding.h"
#include "engine/packed_layer.h"
#include "engine/row_cache.h"
#include "engine/shape.h"
#include "model/model_file.h"
#include "text/sentences.h"

namespace seemly::engine {

// A trained CNN in integers, with its convolution folded into its words. Safe from many threads at once.
class FoldedCnn {
 public:
  // Throws Error if the file's tensors do not fit its settings.
  explicit FoldedCnn(model::ModelFile file, size_t cache_bytes = RowCache::kDefaultSharedBytes);

  const model::ModelFile& file() const { return file_; }
  const Shape& shape() const { return shape_; }
  const text::Lexicon& lexicon() const { return lexicon_; }
  std::span<const float> calibration() const { return calibration_; }

  // Writes a logit for each score of each window. Windows are in order, and none has over kWindowWords words.
  void window_logits(const text::Words& words, std::span<const text::Window> windows, float* logits) const;

  // Writes, for each word of the window, how likely it is to be what offends.
  void word_scores(const text::Words& words, text::Window window, float* scores) const;

 private:
  struct Workspace;

  static Workspace& workspace();
  void pool(std::span<const text::Window> windows, uint32_t first_word, Workspace& work) const;

  model::ModelFile file_;
  Shape shape_;
  text::Lexicon lexicon_;
  Embedding embedding_;
  PackedLayer filters_;
  PackedLayer hidden_;
  PackedLayer output_;
  PackedLayer word_filter_;
  std::span<const float> calibration_;
  RowCache rows_;
};

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_FOLDED_CNN_H_
