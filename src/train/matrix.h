#ifndef SEEMLY_TRAIN_MATRIX_H_
#define SEEMLY_TRAIN_MATRIX_H_

#include <cstddef>
#include <functional>
#include <vector>

namespace seemly::train {

// Floats in row-major order.
struct Matrix {
  size_t rows = 0;
  size_t columns = 0;
  std::vector<float> values;

  Matrix() = default;
  Matrix(size_t row_count, size_t column_count) { zero(row_count, column_count); }

  // Both keep the memory. After reshape() the values are arbitrary.
  void reshape(size_t row_count, size_t column_count) {
    rows = row_count;
    columns = column_count;
    values.resize(rows * columns);
  }
  void zero(size_t row_count, size_t column_count) {
    values.clear();
    reshape(row_count, column_count);
  }

  float* operator[](size_t row) { return values.data() + row * columns; }
  const float* operator[](size_t row) const { return values.data() + row * columns; }
};

// Part of a matrix as one side of a product.
struct Operand {
  const float* values;
  size_t stride;
  bool transposed = false;
};

inline Operand plain(const Matrix& matrix) { return {matrix.values.data(), matrix.columns, false}; }
inline Operand transposed(const Matrix& matrix) { return {matrix.values.data(), matrix.columns, true}; }

// product[rows x columns] = a[rows x depth] * b[depth x columns] + keep * product, on the calling thread.
void multiply(Operand a, Operand b, size_t rows, size_t columns, size_t depth, float keep, float* product,
              size_t product_stride);

// Cuts 0..count into a fixed number of parts and runs `work(begin, end)` on each, on all the threads that the
// caller's task arena has. The parts never depend on the threads, so neither do the results.
void in_parallel(size_t count, const std::function<void(size_t begin, size_t end)>& work);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_MATRIX_H_
