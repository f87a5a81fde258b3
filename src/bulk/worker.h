#ifndef SEEMLY_BULK_WORKER_H_
#define SEEMLY_BULK_WORKER_H_

#include <string>
#include <string_view>
#include <vector>

#include "bulk/action.h"
#include "records/fields.h"

namespace seemly::bulk {

struct Malformed {
  const records::Record* record;
  std::string cause;
};

// One block on its way through the pipeline, with all the memory that its parsing, scoring and formatting reuse.
class Worker {
 public:
  // Without `sets_aside`, work on a block ends at its first malformed record.
  Worker(const Classifier& classifier, const Action& action, const records::Layout& layout, bool sets_aside);

  void process();

  records::Block block;
  Product product;
  std::vector<Malformed> malformed;

 private:
  // Gives whether the record joined the batch.
  bool add_to_batch(const records::Record& record);
  void finish_batch();

  const Classifier& classifier_;
  const Action& action_;
  bool sets_aside_;
  records::FieldReader reader_;
  size_t batch_size_;
  std::vector<const records::Record*> records_;
  std::vector<records::Value> values_;
  std::vector<std::string_view> texts_;
  std::vector<Result> results_;
};

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_WORKER_H_
