#ifndef SEEMLY_DATASET_ALIGN_H_
#define SEEMLY_DATASET_ALIGN_H_

#include "dataset/dataset.h"

namespace seemly::dataset {

// The same examples with their labels laid out as `outputs`, matched by name. Heads that the data lacks are left
// without labels. Throws Error if the data has a head or a class that `outputs` lacks.
Dataset with_outputs(Dataset data, const model::Outputs& outputs);

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_ALIGN_H_
