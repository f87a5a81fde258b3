#ifndef SEEMLY_ENGINE_SHAPE_H_
#define SEEMLY_ENGINE_SHAPE_H_

#include <cstddef>
#include <vector>

#include "model/info.h"
#include "text/word_reader.h"

namespace seemly::engine {

inline constexpr std::string_view kCnnSystem = "cnn";

// A word's score comes from itself and the word on each side.
inline constexpr size_t kWordScoreWidth = 3;

// Filters of one width. They are centred on each word in turn, with zero vectors beyond the window's ends.
struct FilterGroup {
  size_t width = 3;
  size_t filters = 256;

  size_t centre() const { return (width - 1) / 2; }
};

// The sizes of a CNN, and how it reads text.
struct Shape {
  size_t dimensions = 64;
  std::vector<FilterGroup> groups = {{}};
  size_t hidden = 64;
  size_t ngram_buckets = 0;
  text::Disguises disguises = text::Disguises::kUndo;

  size_t features() const;  // Filters in all.
  size_t columns() const;   // What a word contributes to: each place of each filter, by group and then by place.

  // Throws Error if a size is outside the limits.
  void check() const;

  model::Properties settings() const;
  static Shape of(const model::Info& info);
};

}  // namespace seemly::engine

#endif  // SEEMLY_ENGINE_SHAPE_H_
