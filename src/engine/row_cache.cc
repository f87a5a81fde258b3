#include "engine/row_cache.h"

#include <array>

namespace seemly::engine {
namespace {

constexpr int32_t kBeingFolded = -1;
constexpr size_t kFoldedAtOnce = 16;
constexpr size_t kRingRows = 2048;
constexpr size_t kRingIndexSize = 2 * kRingRows;
// An older row could be overwritten before the call that found it is over.
constexpr size_t kOldestUsable = kRingRows - RowCache::kMostWordsAtOnce;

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
    if (ring_.size() < kRingRows * row_size_) ring_ = Table<int8_t>(kRingRows * row_size_);
    made_ += kRingRows;  // Makes every row of the last model too old.
    vectors_.assign(kFoldedAtOnce * cache.filters_.inputs(), 0);
    spare_row_.resize(row_size_);
    waiting_ = 0;
    identity_ = cache.identity_;
  }

  // The row is not filled until fold_waiting().
  const int8_t* find_or_add(const text::Words& words, const text::Word& word) {
    int32_t none = 0;
    if (cache_->is_shared(word) &&
        cache_->shared_slots_[word.id].compare_exchange_strong(none, kBeingFolded, std::memory_order_relaxed)) {
      const size_t slot = cache_->shared_used_.fetch_add(1, std::memory_order_relaxed);
      return add(words, word, cache_->shared_rows_.data() + slot * row_size_, slot);
    }
    const uint64_t key = cache_->embedding_.key_of(words, word);
    RingEntry& entry = ring_index_[key % kRingIndexSize];
    if (entry.key == key && made_ - entry.number < kOldestUsable) return ring_row(entry.number);
    entry = {key, made_++};
    return add(words, word, ring_row(entry.number), 0);
  }

  void fold_waiting() {
    if (waiting_ == 0) return;
    const PackedLayer& filters = cache_->filters_;
    for (size_t i = 0; i < waiting_; ++i) cache_->embedding_.make(recipes_[i], &vectors_[i * filters.inputs()]);
    std::fill(destinations_.begin() + waiting_, destinations_.end(), spare_row_.data());
    multiply_to_bytes(filters.weights(), vectors_.data(), waiting_, destinations_.data());
    for (size_t i = 0; i < waiting_; ++i) {
      if (slots_[i] != 0) cache_->shared_slots_[recipes_[i].own].store(slots_[i], std::memory_order_release);
    }
    waiting_ = 0;
  }

 private:
  struct RingEntry {
    uint64_t key;
    uint64_t number;  // Counts every row that this thread has put in its ring.
  };

  int8_t* ring_row(uint64_t number) { return ring_.data() + number % kRingRows * row_size_; }

  const int8_t* add(const text::Words& words, const text::Word& word, int8_t* row, size_t shared_slot) {
    if (waiting_ == kFoldedAtOnce) fold_waiting();
    cache_->embedding_.prepare(words, word, recipes_[waiting_]);
    destinations_[waiting_] = row;
    slots_[waiting_++] = shared_slot;
    return row;
  }

  const RowCache* cache_ = nullptr;
  uint64_t identity_ = 0;
  size_t row_size_ = 0;

  Table<int8_t> ring_;
  std::vector<RingEntry> ring_index_ = std::vector<RingEntry>(kRingIndexSize);
  uint64_t made_ = 0;

  size_t waiting_ = 0;
  std::array<Embedding::Recipe, kFoldedAtOnce> recipes_;
  std::array<int8_t*, kFoldedAtOnce> destinations_{};
  std::array<int32_t, kFoldedAtOnce> slots_{};
  std::vector<int16_t> vectors_;
  std::vector<int8_t> spare_row_;
};

RowCache::RowCache(const Embedding& embedding, const PackedLayer& filters, uint32_t lexicon_size, size_t shared_bytes)
    : embedding_(embedding),
      filters_(filters),
      identity_(new_identity()),
      shared_words_(std::min<size_t>(lexicon_size, shared_bytes / filters.columns())),
      shared_rows_((1 + shared_words_) * filters.columns()),
      shared_slots_(shared_words_) {
  const std::vector<int16_t> zeros(kRowsAtOnce * filters.inputs());
  std::array<int8_t*, kRowsAtOnce> first_row{};
  first_row.fill(shared_rows_.data());
  multiply_to_bytes(filters.weights(), zeros.data(), 1, first_row.data());
}

void RowCache::find(const text::Words& words, std::span<const text::Word> some, const int8_t** rows) const {
  thread_local Finder this_threads;
  Finder& finder = this_threads;
  finder.attach(*this);
  const size_t row_size = filters_.columns();
  const int8_t* shared_rows = shared_rows_.data();
  const std::atomic<int32_t>* slots = shared_slots_.data();
  for (const text::Word& word : some) {
    const int32_t slot = is_shared(word) ? slots[word.id].load(std::memory_order_acquire) : 0;
    *rows++ = slot > 0 ? shared_rows + slot * row_size : finder.find_or_add(words, word);
  }
  finder.fold_waiting();
}

}  // namespace seemly::engine
