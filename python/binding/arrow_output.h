#ifndef SEEMLY_BINDING_ARROW_OUTPUT_H_
#define SEEMLY_BINDING_ARROW_OUTPUT_H_

#include <memory>

#include "arrow_interface.h"
#include "score_table.h"

namespace seemly::binding {

// The table as an Arrow struct array, which shares its scores. Any thread may release either, without Python's lock.
Owned<ArrowSchema> arrow_schema(const ScoreTable& table);
Owned<ArrowArray> arrow_array(const std::shared_ptr<const ScoreTable>& table);

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_ARROW_OUTPUT_H_
