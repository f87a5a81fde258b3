#ifndef SEEMLY_EVALUATE_VECTOR_EXTRACT_H_
#define SEEMLY_EVALUATE_VECTOR_EXTRACT_H_

#include <cstdio>
#include <filesystem>
#include <memory>

#include "dataset/dataset.h"

namespace seemly::evaluate {

// The part of a file of vectors that training on `data` can use: its `frequent` first words and the data's own.
// A published file takes many seconds to read, which is too long to repeat for every fold.
class VectorExtract {
 public:
  VectorExtract(const std::filesystem::path& source, const dataset::Dataset& data, size_t frequent);

  // A temporary file that has no name in any folder, and goes with this object.
  std::filesystem::path path() const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_VECTOR_EXTRACT_H_
