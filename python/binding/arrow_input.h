#ifndef SEEMLY_BINDING_ARROW_INPUT_H_
#define SEEMLY_BINDING_ARROW_INPUT_H_

#include <stdexcept>
#include <string_view>
#include <vector>

#include "arrow_interface.h"
#include "base/table.h"

namespace seemly::binding {

// Becomes Python's TypeError.
class WrongType : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A column that another library lent through Arrow's C interface.
class ArrowColumn {
 public:
  ArrowColumn() = default;

  // These take the structs over.
  ArrowColumn(ArrowSchema& schema, ArrowArray& array);
  explicit ArrowColumn(ArrowArrayStream& stream);

  // Views of the lender's own memory, which last as long as this. A null's view has no data.
  // Throws WrongType unless the column holds strings, of any layout, or nothing but nulls.
  Table<std::string_view> texts() const;

 private:
  Owned<ArrowSchema> schema_;
  std::vector<Owned<ArrowArray>> chunks_;
};

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_ARROW_INPUT_H_
