#include "engine/row_cache.h"

#include <array>
#include <memory>

namespace seemly::engine {
namespace {

constexpr size_t kFoldedAtOnce = 64;
// So much of the most frequent words' rows stays in the processor's own cache. Other rows are fetched ahead of use.
constexpr size_t kHotBytes = size_t{192} << 10;
// A small job keeps to the ring, rather than touch a huge page here and there for a few rows.
constexpr size_t kFoldsBeforeSharing = 256;
constexpr size_t kRingBytes = size_t{4} << 20;
constexpr size_t kRingIndexSize = 8192;

uint64_t new_identity() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace

// One thread's ring, and its words that wait to be folded together.
class RowCache::Finder {
 public:
  void attach(const RowCache& cache) {
    cache_ = &cache;
    if (identity_ == cache.identity_) return;
    row_size_ = cache.filters_.columns();
    ring_rows_ = std::max(kRingBytes / row_size_, kMostWordsAtOnce);
    if (ring_.size() < ring_rows_ * row_size_) ring_ = Table<int8_t>(std::max(kRingBytes, ring_rows_ * row_size_));
    made_ = round_up(made_, ring_rows_) + ring_rows_;  // Makes every row of the last model too old.
    vectors_.assign(kFoldedAtOnce * cache.filters_.inputs(), 0);
    waiting_ = 0;
    sharing_ = false;
    identity_ = cache.identity_;
  }

  void find(const text::Words& words, std::span<const text::Word> some, const int8_t** rows) {
    const size_t missing = find_shared(some, rows);
    oldest_ = made_ + missing - ring_rows_;
    if (!sharing_) sharing_ = (cache_->early_folds_ += missing) > kFoldsBeforeSharing;
    for (size_t i = 0; i < missing; ++i) {
      keys_[i] = cache_->embedding_.key_of(words, some[missing_[i]]);
      __builtin_prefetch(&ring_index_[keys_[i] % kRingIndexSize]);
    }
    for (size_t i = 0; i < missing; ++i) rows[missing_[i]] = find_or_add(words, some[missing_[i]], keys_[i]);
    fold_waiting({cold_.data(), cold_count_});
  }

 private:
  struct RingEntry {
    uint64_t key;
    uint64_t number;  // Counts every row that this thread has put in its ring.
  };

  int8_t* ring_row(uint64_t number) { return ring_.data() + number % ring_rows_ * row_size_; }

  // Returns how many words have no shared row. Without a branch, as no CPU can predict which words are rare.
  size_t find_shared(std::span<const text::Word> some, const int8_t** rows) {
    const size_t row_size = row_size_;
    const int8_t* shared_rows = cache_->shared_rows_.data();
    const std::atomic<uint64_t>* ready = cache_->ready_.data();
    const uint32_t unshared = cache_->shared_words_;
    const uint32_t hot_words = std::min<size_t>(kHotBytes / row_size, unshared);
    size_t missing = 0;
    size_t cold = 0;
    for (size_t i = 0; i < some.size(); ++i) {
      const uint32_t id = std::min(some[i].id | -uint32_t{!some[i].known()}, unshared);
      const size_t found = ready[id / 64].load(std::memory_order_acquire) >> id % 64 & 1;
      rows[i] = cold_[cold] = shared_rows + id * row_size;
      cold += found & size_t{id >= hot_words};
      missing_[missing] = i;
      missing += 1 - found;
    }
    cold_count_ = cold;
    return missing;
  }

  // The row is not filled until fold_waiting().
  const int8_t* find_or_add(const text::Words& words, const text::Word& word, uint64_t key) {
    if (sharing_ && cache_->is_shared(word) && !cache_->claimed_[word.id].exchange(true, std::memory_order_relaxed)) {
      return add(words, word, cache_->shared_rows_.data() + word.id * row_size_, /*shared=*/true);
    }
    RingEntry& entry = ring_index_[key % kRingIndexSize];
    if (entry.key == key && entry.number > oldest_) return cold_[cold_count_++] = ring_row(entry.number);
    entry = {key, made_++};
    return add(words, word, ring_row(entry.number), /*shared=*/false);
  }

  const int8_t* add(const text::Words& words, const text::Word& word, int8_t* row, bool shared) {
    if (waiting_ == kFoldedAtOnce) fold_waiting({});
    cache_->embedding_.prepare(words, word, recipes_[waiting_]);
    destinations_[waiting_] = row;
    shared_[waiting_++] = shared;
    return row;
  }

  void fold_waiting(std::span<const int8_t* const> cold) {
    const PackedLayer& filters = cache_->filters_;
    for (size_t i = 0; i < waiting_; ++i) cache_->embedding_.make(recipes_[i], &vectors_[i * filters.inputs()]);
    multiply_to_bytes(filters.weights(), vectors_.data(), waiting_, destinations_.data(), cold);
    for (size_t i = 0; i < waiting_; ++i) {
      const uint32_t id = recipes_[i].own;
      if (shared_[i]) cache_->ready_[id / 64].fetch_or(uint64_t{1} << id % 64, std::memory_order_release);
    }
    waiting_ = 0;
  }

  const RowCache* cache_ = nullptr;
  uint64_t identity_ = 0;
  size_t row_size_ = 0;
  bool sharing_ = false;

  Table<int8_t> ring_;
  std::vector<RingEntry> ring_index_ = std::vector<RingEntry>(kRingIndexSize);
  size_t ring_rows_ = 0;
  uint64_t made_ = 0;
  uint64_t oldest_ = 0;  // Rows up to this number may be overwritten before the call is over.

  size_t waiting_ = 0;
  std::array<Embedding::Recipe, kFoldedAtOnce> recipes_;
  std::array<int8_t*, kFoldedAtOnce> destinations_{};
  std::array<bool, kFoldedAtOnce> shared_{};
  std::vector<int16_t> vectors_;

  std::array<uint16_t, kMostWordsAtOnce> missing_{};  // Places of the words that have no shared row.
  std::array<uint64_t, kMostWordsAtOnce> keys_{};
  std::array<const int8_t*, kMostWordsAtOnce> cold_{};
  size_t cold_count_ = 0;
};

RowCache::RowCache(const Embedding& embedding, const PackedLayer& filters, uint32_t lexicon_size, size_t shared_bytes)
    : embedding_(embedding),
      filters_(filters),
      identity_(new_identity()),
      shared_words_(std::min<size_t>(lexicon_size, shared_bytes / filters.columns())),
      edge_row_(filters.columns()),
      shared_rows_(shared_words_ * filters.columns()),
      claimed_(shared_words_),
      ready_(shared_words_ / 64 + 1) {
  const std::vector<int16_t> zeros(filters.inputs());
  int8_t* row = edge_row_.data();
  multiply_to_bytes(filters.weights(), zeros.data(), 1, &row);
}

void RowCache::find(const text::Words& words, std::span<const text::Word> some, const int8_t** rows) const {
  thread_local const std::unique_ptr<Finder> finder = std::make_unique<Finder>();
  finder->attach(*this);
  finder->find(words, some, rows);
}

}  // namespace seemly::engine
