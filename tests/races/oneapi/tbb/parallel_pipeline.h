#ifndef SEEMLY_TESTS_RACES_PARALLEL_PIPELINE_H_
#define SEEMLY_TESTS_RACES_PARALLEL_PIPELINE_H_

#include_next <oneapi/tbb/parallel_pipeline.h>

#include <type_traits>
#include <vector>

#include "ordering.h"

namespace seemly::races {

// The pipeline under way: a serial first stage, a parallel one and a serial last one, whose items are small numbers.
struct Pipeline : Call {
  explicit Pipeline(size_t most) : items(most), tokens(most) { __tsan_release(&start); }

  static inline Pipeline* running = nullptr;

  std::vector<char> items;   // An item meets the stages in order.
  std::vector<char> tokens;  // With N tokens, an item enters once the Nth before it has left.
  size_t entered = 0;        // A serial stage follows its own last call.
  size_t left = 0;
};

}  // namespace seemly::races

namespace tbb {

template <typename In, typename Out, typename Body>
filter<In, Out> make_ordered_filter(filter_mode mode, const Body& body) {
  using seemly::races::Between;
  using seemly::races::Pipeline;
  return make_filter<In, Out>(
      mode, [&body](auto&& input) __attribute__((no_sanitize("thread"))) {
        Pipeline& pipeline = *Pipeline::running;
        const Between in_call(&pipeline.start, &pipeline.end);
        if constexpr (std::is_void_v<In>) {
          const Between in_turn(&pipeline.entered, &pipeline.entered);
          __tsan_acquire(&pipeline.tokens[pipeline.entered++ % pipeline.tokens.size()]);
          const Out item = body(input);
          __tsan_release(&pipeline.items.at(item));
          return item;
        } else if constexpr (std::is_void_v<Out>) {
          const Between in_turn(&pipeline.left, &pipeline.left);
          const Between leaving(&pipeline.items.at(input), &pipeline.tokens[pipeline.left++ % pipeline.tokens.size()]);
          body(input);
        } else {
          const Between in_order(&pipeline.items.at(input), &pipeline.items.at(input));
          return body(input);
        }
      });
}

inline void ordered_parallel_pipeline(size_t tokens, const filter<void, void>& stages) {
  seemly::races::Pipeline pipeline(tokens);
  seemly::races::Pipeline::running = &pipeline;
  parallel_pipeline(tokens, stages);
}

}  // namespace tbb

#define make_filter make_ordered_filter
#define parallel_pipeline ordered_parallel_pipeline

#endif  // SEEMLY_TESTS_RACES_PARALLEL_PIPELINE_H_
