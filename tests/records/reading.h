#ifndef SEEMLY_TESTS_RECORDS_READING_H_
#define SEEMLY_TESTS_RECORDS_READING_H_

#include <gmock/gmock.h>

#include "records/each_record.h"
#include "support/error_of.h"
#include "support/scratch_folder.h"

namespace seemly::records {

using Texts = std::vector<std::string>;

// The text of each record of a file with this name and these bytes.
inline Texts texts_of(std::string_view name, std::string_view bytes, const ReadOptions& options = {}) {
  const test::ScratchFolder folder;
  Reader reader(folder.write(name, bytes), options);
  Texts texts;
  each_record(reader, {require_text_column(reader.layout(), options.column)},
              [&](std::span<const Value> values, uint64_t) { texts.emplace_back(values[0].text); });
  return texts;
}

inline std::string error_reading(std::string_view name, std::string_view bytes, const ReadOptions& options = {}) {
  return test::error_of([&] { texts_of(name, bytes, options); });
}

inline std::string repeated(std::string_view part, size_t count) {
  std::string whole;
  while (count-- > 0) whole += part;
  return whole;
}

}  // namespace seemly::records

#endif  // SEEMLY_TESTS_RECORDS_READING_H_
