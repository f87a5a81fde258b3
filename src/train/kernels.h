// The trainer's loops over floats, written once on Highway and chosen for the CPU at run time.
#ifndef SEEMLY_TRAIN_KERNELS_H_
#define SEEMLY_TRAIN_KERNELS_H_

#include <cstddef>

namespace seemly::train {

// to += scale * from
void add_scaled(float scale, const float* from, float* to, size_t size);

// to += a * b, element by element
void add_product(const float* a, const float* b, float* to, size_t size);

float dot(const float* a, const float* b, size_t size);

// For each of `size` columns of `count` rows: the largest value plus the column's bias, or 0 if that is less, and
// the first row that has it.
void rectified_maximum(const float* rows, size_t count, size_t size, const float* biases, float* maxima,
                       float* winners);

struct AdamStep {
  float rate;  // With the bias corrections in it.
  float momentum_decay;
  float variance_decay;
  float epsilon;
};

// Also clears the gradients.
void adam_update(const AdamStep& step, float* values, float* gradients, float* momenta, float* variances, size_t size);

}  // namespace seemly::train

#endif  // SEEMLY_TRAIN_KERNELS_H_
