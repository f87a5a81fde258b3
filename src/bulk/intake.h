#ifndef SEEMLY_BULK_INTAKE_H_
#define SEEMLY_BULK_INTAKE_H_

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "bulk/destination.h"
#include "bulk/plan.h"
#include "bulk/worker.h"
#include "records/reader.h"

namespace seemly::bulk {

// What a file's blocks need on their way, which may be long after the file is closed.
struct Input {
  records::Layout layout;
  records::Form form;
  records::Form dropped_form;
  std::string encoding;  // As far as its start shows.
  bool ends_shard = false;
  std::unique_ptr<Action> action = {};
  std::string wrapper_end = {};  // Known with its last slot.
};

// A block of one file. The last of each file has no records.
struct Slot {
  std::shared_ptr<Input> input;
  std::unique_ptr<Worker> worker;
  bool first = false;
  bool last = false;
};

// Reads all the files of a job as one run of blocks, so that small files keep the cores as busy as large ones do.
class Intake {
 public:
  // All the arguments must outlive it.
  Intake(const Classifier& classifier, const Job& job, std::span<const Shard> shards)
      : classifier_(classifier), job_(job), shards_(shards) {}

  // False at the end.
  bool read(Slot& slot);

  // Whether read() would answer at once.
  bool ready();

  // Any thread may ask.
  uint64_t bytes_read() const { return bytes_read_; }

 private:
  void open_next();

  const Classifier& classifier_;
  const Job& job_;
  std::span<const Shard> shards_;  // Those with files that are still to be opened.
  size_t next_file_ = 0;           // In the first of them.
  std::optional<SharedForm> forms_;
  std::optional<SharedForm> dropped_forms_;
  std::optional<records::Reader> reader_;
  std::shared_ptr<Input> input_;
  uint64_t bytes_of_closed_files_ = 0;
  std::atomic<uint64_t> bytes_read_ = 0;
};

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_INTAKE_H_
