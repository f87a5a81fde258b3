#include "bulk/job.h"

#include <fmt/core.h>

#include <atomic>
#include <chrono>

#include "bulk/intake.h"
#include "bulk/pipeline.h"
#include "records/spelling.h"

namespace seemly::bulk {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostNotices = 20;
constexpr size_t kLargeBlock = size_t{1} << 20;
constexpr size_t kBytesForEachSlot = size_t{4} << 20;  // Very long records therefore go a few at a time.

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

// The format that a first line suggests, or nothing.
std::string_view apparent_format(std::string_view line) {
  constexpr size_t kLongestHeader = 1000;
  line = records::trim(line);
  if (line.starts_with("{\"") && line.ends_with('}')) return "jsonl";
  if (line.size() > kLongestHeader || line.find_first_of(",;\t") == std::string_view::npos) return {};
  for (size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
    end = std::min(line.find_first_of(",;\t", begin), line.size());
    if (line[begin] != ' ' && records::is_usual_text_name(line.substr(begin, end - begin)))
      return line.find('\t') == std::string_view::npos ? "csv" : "tsv";
  }
  return {};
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
    if (plan.shards.empty()) return summary_;
    total_bytes_ = total_size(plan.shards);
    unwritten_ = plan.shards;
    in_folder_ = plan.in_folder;
    open_outputs();
    if (!job_.rejects.empty()) rejects_.emplace(job_.rejects, job_.resume);

    Intake intake(classifier_, job_, plan.shards);
    std::vector<Slot> slots(pipeline_.slots());
    std::atomic<size_t> bytes_under_way = 0;
    const auto read = [&](size_t slot) {
      if (!intake.read(slots[slot])) return false;
      bytes_under_way += slots[slot].worker->block.bytes.size();
      return true;
    };
    const auto write = [&](size_t slot) {
      write_block(slots[slot]);
      report_progress(intake.bytes_read());
      const size_t size = slots[slot].worker->block.bytes.size();
      bytes_under_way -= size;
      if (size > kLargeBlock) slots[slot].worker.reset();  // One long record must not hold its memory.
    };
    const auto ready = [&] { return bytes_under_way < slots.size() * kBytesForEachSlot && intake.ready(); };
    pipeline_.run({read, ready, [&](size_t slot) { slots[slot].worker->process(); }, write});
    return summary_;
  }

 private:
  void open_outputs() {
    const Shard& shard = unwritten_[0];
    if (in_folder_) {
      make_folder_for(shard.output);
      make_folder_for(shard.dropped);
    }
    output_.emplace(shard.output);
    dropped_.emplace(shard.dropped);
  }

  void write_block(const Slot& slot) {
    const Input& input = *slot.input;
    const Worker& worker = *slot.worker;
    if (slot.first) {
      output_->begin(input.layout, input.form, input.action->head(false), input.encoding);
      dropped_->begin(input.layout, input.dropped_form, input.action->head(true), input.encoding);
      if (!slot.last) notice_missed_format(input.layout, worker.block.records[0].raw);
    }
    output_->write(worker.product.output, worker.block.encoding);
    dropped_->write(worker.product.dropped, worker.block.encoding);
    for (const Malformed& malformed : worker.malformed) reject(input.layout, malformed);
    summary_ += worker.product.summary;
    if (!slot.last || !input.ends_shard) return;

    // The output comes last, as it is what tells --resume that the shard is done.
    if (rejects_) rejects_->save();
    dropped_->commit(input.wrapper_end);
    output_->commit(input.wrapper_end);
    unwritten_ = unwritten_.subspan(1);
    if (!unwritten_.empty()) open_outputs();
  }

  // Chat can look like anything, so the format is never guessed. But a pipe of records is the likelier cause.
  void notice_missed_format(const records::Layout& layout, std::string_view line) {
    if (layout.format != records::Format::kLines || !job_.read.format.empty() || doubted_format_) return;
    const std::string_view format = apparent_format(line);
    doubted_format_ = !format.empty();
    if (doubted_format_)
      notify(
          fmt::format("{0} is read as plain lines; if it is {1}, as it seems, add --format {1}", layout.name, format));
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

  void report_progress(uint64_t bytes_read) const {
    if (!job_.progress) return;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    const auto bytes = static_cast<double>(bytes_read);
    job_.progress(total_bytes_ > 0 ? bytes / static_cast<double>(total_bytes_) : -1,
                  fmt::format("{} rows, {:.0f} rows/s, {:.1f} MB/s", summary_.rows,
                              static_cast<double>(summary_.rows) / elapsed.count(), bytes / elapsed.count() / 1e6));
  }

  const Classifier& classifier_;
  const Job& job_;
  Pipeline pipeline_;
  std::span<const Shard> unwritten_;  // The outputs are those of the first.
  bool in_folder_ = false;
  std::optional<Destination> output_;
  std::optional<Destination> dropped_;
  std::optional<Rejects> rejects_;
  bool doubted_format_ = false;
  Summary summary_;
  uint64_t notices_ = 0;
  uint64_t total_bytes_ = 0;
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
