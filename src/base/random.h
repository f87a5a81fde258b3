#ifndef SEEMLY_BASE_RANDOM_H_
#define SEEMLY_BASE_RANDOM_H_

#include <cstddef>
#include <cstdint>
#include <utility>

namespace seemly {

// SplitMix64. The standard distributions and std::shuffle differ between standard libraries, and a seed must
// give the same split everywhere.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  size_t below(size_t bound) { return next() % bound; }
  float uniform() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  bool chance(float probability) { return uniform() < probability; }

  template <typename Range>
  void shuffle(Range& items) {
    for (size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  uint64_t state_;
};

}  // namespace seemly

#endif  // SEEMLY_BASE_RANDOM_H_
