#ifndef SEEMLY_RECORDS_JSON_H_
#define SEEMLY_RECORDS_JSON_H_

// JSON records through simdjson's On Demand parser. Its DOM was turned down: it refuses long ids, NaN and halves of
// surrogate pairs, all of which real exports have, and it cannot say where in the record a value lies.

#include <memory>
#include <string>
#include <string_view>

#include "records/value.h"

namespace seemly::records {

class JsonVisitor {
 public:
  virtual ~JsonVisitor() = default;

  // Whether to hear of the values inside the object or array at this path.
  virtual bool enters(std::string_view path) = 0;

  // `depth` is 1 for the record's own keys. The path, and a text that is not part of the record, last only for the
  // call.
  virtual void visit(std::string_view path, size_t depth, const Value& value) = 0;
};

class JsonParser {
 public:
  JsonParser();
  ~JsonParser();

  // Checks that the record is one JSON object and visits its values. Gives the fault, or nothing if there is none.
  // Block::kPadding bytes after the record must be readable.
  std::string_view parse(std::string_view record, JsonVisitor& visitor);

 private:
  class Walker;
  std::unique_ptr<Walker> walker_;
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_JSON_H_
