#include "train/matrix.h"

#include <dnnl.h>
#include <oneapi/tbb/parallel_for.h>

#include "seemly/error.h"

// oneDNN's threads are OpenMP's. These are all that we need of <omp.h>, which only some compilers ship.
extern "C" int omp_get_max_threads();
extern "C" void omp_set_num_threads(int);

namespace seemly::train {

void multiply(Operand a, Operand b, size_t rows, size_t columns, size_t depth, float keep, float* product,
              size_t product_stride) {
  if (rows == 0 || columns == 0) return;
  // Threads within one product would change its rounding, and spin while they wait on a busy machine.
  const int threads = omp_get_max_threads();
  omp_set_num_threads(1);
  const dnnl_status_t status = dnnl_sgemm(a.transposed ? 'T' : 'N', b.transposed ? 'T' : 'N', rows, columns, depth, 1,
                                          a.values, a.stride, b.values, b.stride, keep, product, product_stride);
  omp_set_num_threads(threads);
  if (status != dnnl_success) throw Error("the oneDNN library could not multiply two matrices");
}

void in_parallel(size_t count, const std::function<void(size_t, size_t)>& work) {
  constexpr size_t kParts = 4;
  tbb::parallel_for(size_t{0}, kParts, [&](size_t part) {
    const size_t begin = count * part / kParts;
    const size_t end = count * (part + 1) / kParts;
    if (begin < end) work(begin, end);
  });
}

}  // namespace seemly::train
