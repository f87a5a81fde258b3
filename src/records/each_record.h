#ifndef SEEMLY_RECORDS_EACH_RECORD_H_
#define SEEMLY_RECORDS_EACH_RECORD_H_

#include <cstdint>
#include <span>
#include <vector>

#include "records/fields.h"
#include "records/reader.h"
#include "seemly/error.h"

namespace seemly::records {

// Calls action(values, line) for each record in turn, with a value for each field. A malformed record is an Error,
// and both that and any Error from `action` name the file and line.
template <typename Action>
void each_record(Reader& reader, const std::vector<Field>& fields, const Action& action) {
  FieldReader field_reader(reader.layout(), fields);
  std::vector<Value> values(fields.size());
  for (Block block; reader.next(block); field_reader.release()) {
    for (const Record& record : block.records) {
      try {
        if (!field_reader.read(block, record, values.data())) throw Error(field_reader.fault());
        action(std::span<const Value>(values), record.line);
      } catch (const Error& failure) {
        throw Error(locate(reader.layout(), record.line, failure.what()));
      }
    }
  }
}

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_EACH_RECORD_H_
