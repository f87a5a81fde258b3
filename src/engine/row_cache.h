// A word's contribution to each place of each filter is a constant: its folded row. Rows are made on first sight,
// so start-up is immediate, and kept in bounded memory. A row depends only on its word, never on the cache.
//
// Frequent words' rows are written once and shared by all threads, which then fold each word once between them and
// share the processor's cache. Other words are endless but come in bursts, so each thread keeps its latest in a
// ring: folding one again costs less than fresh memory. Neither needs a lock or a least-recently-used list.
#ifndef SEEMLY_ENGINE_ROW_CACHE_H_
#define SEEMLY_ENGINE_ROW_CACHE_H_

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "base/table.h"
#include "engine/embedding.h"
#include "engine/packed_layer.h"
#include "text/words.h"

namespace seemly::engine {

class RowCache {
 public:
  static constexpr size_t kMostWordsAtOnce = 768;
  static constexpr size_t kDefaultSharedBytes = size_t{14} << 20;

  // Keeps references to `embedding` and `filters`.
  RowCache(const Embedding& embedding, const PackedLayer& filters, uint32_t lexicon_size, size_t shared_bytes);

  // The row of the zero vector, which stands beyond the ends of a window.
  const int8_t* edge_row() const { return edge_row_.data(); }

  // Finds the rows of up to kMostWordsAtOnce of `words`. They last until this thread's next call.
  // Safe from many threads at once.
  void find(const text::Words& words, std::span<const text::Word> some, const int8_t** rows) const;

 private:
  class Finder;

  bool is_shared(const text::Word& word) const { return word.known() && word.id < shared_words_; }

  const Embedding& embedding_;
  const PackedLayer& filters_;
  uint64_t identity_;
  size_t shared_words_;
  Table<int8_t> edge_row_;
  mutable Table<int8_t> shared_rows_;                 // By word, like the next.
  mutable std::vector<std::atomic<bool>> claimed_;    // Whether some thread has begun to fold it.
  mutable std::vector<std::atomic<uint64_t>> ready_;  // A bit for each, and one that is never set for all other words.
  mutable std::atomic<size_t> early_folds_ = 0;
};

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_ROW_CACHE_H_
