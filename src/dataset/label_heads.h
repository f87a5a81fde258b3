#ifndef SEEMLY_DATASET_LABEL_HEADS_H_
#define SEEMLY_DATASET_LABEL_HEADS_H_

#include <string>
#include <vector>

#include "dataset/dataset.h"
#include "dataset/label_column.h"
#include "records/columns.h"

namespace seemly::dataset {

// The columns that hold labels when the user has not said, from among those not `taken`: the one called "label",
// OLID's levels, or the only one that can be. Throws Error, listing the columns, if that is not clear.
std::vector<records::Field> find_label_columns(const records::Layout& layout, const std::vector<records::Field>& taken);

// Makes the data's heads from the columns, and fills in each example's labels. A lone yes/no column is called
// `offensive`, unless `known` is given and has its own name.
void add_labels(const std::vector<LabelColumn>& columns, const std::vector<std::string>& positive,
                const model::Outputs* known, Dataset& data);

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_LABEL_HEADS_H_
