#ifndef SEEMLY_DATASET_GOLD_H_
#define SEEMLY_DATASET_GOLD_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "records/columns.h"
#include "records/reader.h"

namespace seemly::dataset {

// Labels that come in a file of their own, by id.
class Gold {
 public:
  struct Row {
    std::vector<std::string> labels;
    uint64_t line = 0;
    bool joined = false;
  };

  // `fields` are the id and then the labels. Throws Error for an id that comes twice with different labels.
  Gold(records::Reader& reader, const std::vector<records::Field>& fields);

  const records::Layout& layout() const { return layout_; }

  // In the file's order.
  const std::vector<std::string_view>& ids() const { return ids_; }

  // Null if the id has no labels.
  const Row* join(std::string_view id);

  // Throws Error if some labels found no text, which means the wrong pair of files or lost rows.
  void check_all_joined() const;

 private:
  records::Layout layout_;
  std::map<std::string, Row, std::less<>> rows_;
  std::vector<std::string_view> ids_;
};

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_GOLD_H_
