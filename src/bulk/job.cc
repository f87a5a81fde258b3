#include "bulk/job.h"

#include <fmt/core.h>

#include <atomic>
#include <chrono>

#include "bulk/destination.h"
#include "bulk/pipeline.h"
#include "bulk/plan.h"
#include "bulk/worker.h"
#include "records/reader.h"

namespace seemly::bulk {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostNotices = 20;
constexpr size_t kLargeBlock = size_t{1} << 20;
constexpr size_t kBytesForEachSlot = size_t{4} << 20;  // Very long records therefore go a few at a time.
constexpr int kQuietPipeMs = 2;

// Zero if any input is a pipe.
uint64_t total_size(const std::vector<Shard>& shards) {
  uint64_t total = 0;
  for (const Shard& shard : shards) {
    for (const fs::path& input : shard.inputs) {
      std::error_code unknown;
      total += fs::file_size(records::is_standard_stream(input) ? "/dev/stdin" : input, unknown);
      if (unknown) return 0;
    }
  }
  return total;
}

void make_folder_for(const fs::path& file) {
  std::error_code failure;
  if (!file.empty()) fs::create_directories(file.parent_path(), failure);
  if (failure)
    throw Error(fmt::format("cannot make the folder {}: {}", file.parent_path().string(), failure.message()));
}

class Run {
 public:
  Run(const Classifier& classifier, const Job& job) : classifier_(classifier), job_(job), pipeline_(job.threads) {}

  Summary all(Plan plan) {
    if (!plan.passed_over.empty()) {
      notify(fmt::format("passing over {} without the ending of a file of records, such as {}",
                         plan.passed_over.size() == 1 ? "1 file" : fmt::format("{} files", plan.passed_over.size()),
                         plan.passed_over[0].string()));
    }
    if (job_.resume) {
      summary_.files_skipped = std::erase_if(plan.shards, [](const Shard& shard) {
        return fs::exists(shard.output) && (shard.dropped.empty() || fs::exists(shard.dropped));
      });
    }
    total_bytes_ = total_size(plan.shards);
    for (const Shard& shard : plan.shards) {
      if (plan.in_folder) {
        make_folder_for(shard.output);
        make_folder_for(shard.dropped);
      }
      if (!rejects_ && !job_.rejects.empty()) rejects_.emplace(job_.rejects, job_.resume);
      write_shard(shard);
    }
    return summary_;
  }

 private:
  void write_shard(const Shard& shard) {
    Destination output(shard.output, shard.inputs.size() == 1);
    Destination dropped(shard.dropped, shard.inputs.size() == 1);
    for (const fs::path& input : shard.inputs) {
      records::Reader reader(input, job_.read);
      const records::Layout& layout = reader.layout();
      const records::Form& form = output.form_for(layout, output_format(job_, shard.output, input, layout.format));
      const records::Form& dropped_form = dropped.form_for(
          layout, shard.dropped.empty() ? form.format : output_format(job_, shard.dropped, input, layout.format));
      const std::unique_ptr<Action> action = make_action(classifier_, job_, layout, form, dropped_form);
      output.begin(layout, action->head(false), reader.encoding());
      dropped.begin(layout, action->head(true), reader.encoding());
      write_file(reader, *action, output, dropped);
    }
    // The output comes last, as it is what tells --resume that the shard is done.
    if (rejects_) rejects_->save();
    dropped.commit();
    output.commit();
  }

  void write_file(records::Reader& reader, const Action& action, Destination& output, Destination& dropped) {
    std::vector<std::unique_ptr<Worker>> workers(pipeline_.slots());
    const uint64_t bytes_before = bytes_read_;
    std::atomic<size_t> bytes_under_way = 0;
    const auto read = [&](size_t slot) {
      if (!workers[slot])
        workers[slot] = std::make_unique<Worker>(classifier_, action, reader.layout(), rejects_.has_value());
      const bool more = reader.next(workers[slot]->block);
      if (more) bytes_under_way += workers[slot]->block.bytes.size();
      bytes_read_ = bytes_before + reader.bytes_read();
      return more;
    };
    const auto write = [&](size_t slot) {
      const Worker& worker = *workers[slot];
      output.write(worker.product.output, worker.block.encoding);
      dropped.write(worker.product.dropped, worker.block.encoding);
      for (const Malformed& malformed : worker.malformed) reject(reader.layout(), malformed);
      summary_ += worker.product.summary;
      report_progress();
      bytes_under_way -= worker.block.bytes.size();
      if (worker.block.bytes.size() > kLargeBlock) workers[slot].reset();  // One long record must not hold its memory.
    };
    const auto ready = [&] {
      return bytes_under_way < workers.size() * kBytesForEachSlot && reader.ready(kQuietPipeMs);
    };
    pipeline_.run({read, ready, [&](size_t slot) { workers[slot]->process(); }, write});
  }

  void reject(const records::Layout& layout, const Malformed& malformed) {
    const std::string message = records::locate(layout, malformed.record->line, malformed.cause);
    if (!rejects_) throw Error(message + ". To set such records aside and go on, add --rejects FILE");
    rejects_->add(malformed.record->raw);
    if (++notices_ <= kMostNotices) notify("rejected " + message);
    if (notices_ == kMostNotices + 1) notify("more are rejected, and not listed here");
  }

  void notify(std::string_view message) const {
    if (job_.notice) job_.notice(message);
  }

  void report_progress() const {
    if (!job_.progress) return;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    const auto bytes = static_cast<double>(bytes_read_);
    job_.progress(total_bytes_ > 0 ? bytes / static_cast<double>(total_bytes_) : -1,
                  fmt::format("{} rows, {:.0f} rows/s, {:.1f} MB/s", summary_.rows,
                              static_cast<double>(summary_.rows) / elapsed.count(), bytes / elapsed.count() / 1e6));
  }

  const Classifier& classifier_;
  const Job& job_;
  Pipeline pipeline_;
  std::optional<Rejects> rejects_;
  Summary summary_;
  uint64_t notices_ = 0;
  uint64_t total_bytes_ = 0;
  std::atomic<uint64_t> bytes_read_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

Summary& Summary::operator+=(const Summary& other) {
  rows += other.rows;
  flagged += other.flagged;
  unfamiliar += other.unfamiliar;
  without_text += other.without_text;
  rejected += other.rejected;
  dropped += other.dropped;
  shortened += other.shortened;
  files_skipped += other.files_skipped;
  return *this;
}

Summary run(const Classifier& classifier, const Job& job) {
  check_action(classifier, job);
  return Run(classifier, job).all(make_plan(job));
}

}  // namespace seemly::bulk
