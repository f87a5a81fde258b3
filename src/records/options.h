#ifndef SEEMLY_RECORDS_OPTIONS_H_
#define SEEMLY_RECORDS_OPTIONS_H_

#include <string>

namespace seemly::records {

// What a user can say about how to read files. Whatever is left empty is found from each file.
struct ReadOptions {
  std::string column = {};    // The text: a name, a number from 1, or a nested path such as prompt.text.
  std::string format = {};    // lines, csv, tsv, jsonl or json.
  std::string encoding = {};  // Any name that ICU knows.
  std::string header = {};    // yes or no: whether a table's first row names its columns.
};

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_OPTIONS_H_
