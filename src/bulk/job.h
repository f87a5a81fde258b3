#ifndef SEEMLY_BULK_JOB_H_
#define SEEMLY_BULK_JOB_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/progress.h"
#include "records/options.h"
#include "seemly/classifier.h"

namespace seemly::bulk {

// Each record with its result.
struct Classify {
  std::vector<std::string> fields = {};
  Detail detail = {};
  std::string task = {};    // With the format "offenseval": a, b or c.
  bool has_policy = false;  // A table then has a column for `blocked`, which JSON gives whenever it is set.
};

// The records that pass, unchanged.
struct Filter {
  bool keep_flagged = false;
  std::optional<float> max_share = {};  // A record is judged by how much of it is flagged, not by its verdict.
  bool drop_sentences = false;          // A record loses its flagged sentences, and is dropped if none is left.
  std::filesystem::path dropped = {};   // Where the others go.
};

// Each record with its offending words masked.
struct Censor {
  Mask mask = {};
};

struct Job {
  std::variant<Classify, Filter, Censor> action;
  std::vector<std::filesystem::path> inputs = {};  // Files, folders or "-". None means standard input.
  records::ReadOptions read = {};
  std::filesystem::path output = "-";  // A file, or a folder that gets a file for each input.
  std::string to = {};                 // A format. Empty: as the output's ending says, else as the input.
  std::filesystem::path rejects = {};  // Malformed records go here. Empty: the first one stops the run.
  bool resume = false;                 // Skips inputs whose output in the folder is there.
  size_t threads = 0;                  // 0: one for each core.
  std::vector<std::filesystem::path> also_read = {};  // Such as the model, which no output may replace either.

  Progress progress = {};                             // Its share is negative when the input's size is unknown.
  std::function<void(std::string_view)> notice = {};  // Hears of rejected records, and of files that may be misread.
};

// Each row is rejected, without text or scored. For a filter, each that is not rejected is kept or dropped.
struct Summary {
  uint64_t rows = 0;
  uint64_t flagged = 0;
  uint64_t unfamiliar = 0;
  uint64_t without_text = 0;
  uint64_t rejected = 0;
  uint64_t dropped = 0;
  uint64_t shortened = 0;  // Kept, less some sentences.
  uint64_t files_skipped = 0;

  Summary& operator+=(const Summary& other);
};

// Sends every record through the classifier, in order and in bounded memory. A failure throws Error and leaves no
// unfinished file; one that concerns a record names its file and line.
Summary run(const Classifier& classifier, const Job& job);

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_JOB_H_
