// A whole file through the same reader and writer as `seemly classify`, so that the page needs no parser of its own.
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/atomic_file.h"
#include "base/number.h"
#include "bulk/job.h"
#include "classify/any_scorer.h"
#include "server/call.h"

namespace seemly::server {
namespace {

constexpr size_t kLargestAnswer = size_t{48} << 20;

// Has a path, but never touches a disk.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("upload", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw HttpError(503, "The server is out of files.");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }
  size_t size() const { return std::filesystem::file_size(path()); }

 private:
  int descriptor_;
};

// The first is the default.
std::string choice(const Request& request, std::string_view name, const std::vector<std::string>& values) {
  std::string value = request.parameter(name).value_or(values[0]);
  if (std::count(values.begin(), values.end(), value) == 0) {
    throw HttpError(400, fmt::format("The parameter '{}' must be one of {}.", name, fmt::join(values, ", ")));
  }
  return value;
}

// With ?score= and ?threshold=, that score alone flags a row, beside the blocked list.
Classifier classifier_for(const Call& call) {
  const Classifier& usual = call.setup.classifier;
  const auto threshold = call.request.parameter("threshold");
  if (!threshold) return usual;
  const float value = number_in<float>(*threshold).value_or(NAN);  // The policy refuses NaN.
  Policy policy;
  for (const std::string& name : usual.score_names()) policy.thresholds.push_back({name, std::nullopt, ""});
  policy.thresholds.push_back({call.request.parameter("score").value_or(std::string(model::kOffensive)), value, ""});
  return classifier_of({&scorer_of(usual), [](const Scorer*) {}}, policy);
}

// The reader's messages speak to someone at a command line.
std::string for_a_caller(std::string message, const std::string& path) {
  const std::pair<std::string, std::string_view> kRewordings[] = {
      {path, "the file"}, {"--column", "the column field"}, {"add --rejects FILE", "use `seemly classify --rejects`"}};
  for (const auto& [said, meant] : kRewordings) {
    if (const size_t at = message.find(said); at != std::string::npos) message.replace(at, said.size(), meant);
  }
  return message;
}

}  // namespace

void classify_file(const Call& call) {
  if (call.request.body.empty()) throw HttpError(400, "The file is empty.");
  // Read as the file itself, a form's boundaries and headers would become rows.
  if (call.request.headers.content_type.starts_with("multipart/"))
    throw HttpError(400, "Send the file itself as the body, not in a form; with curl, use --data-binary @FILE.");
  const std::string to = choice(call.request, "to", {"jsonl", "csv"});
  const bool table = to == "csv";
  const MemoryFile input;
  const MemoryFile output;
  AtomicFile(input.path()).write(call.request.body);

  bulk::Classify action{.has_policy = true};
  if (!table) action.fields = {"text", "flagged", "target", "unfamiliar", "blocked", "scores", "spans"};
  bulk::Job job{.action = action, .inputs = {input.path()}, .output = output.path(), .to = to, .threads = 1};
  job.read = {call.request.parameter("column").value_or(""),
              choice(call.request, "format", {"csv", "tsv", "jsonl", "json", "lines"})};
  // A compressed file can be of any size.
  job.progress = [&](double, std::string_view) {
    if (output.size() > kLargestAnswer)
      throw HttpError(413, "The results would be over 48 MiB; use `seemly classify` for this file.");
  };
  try {
    const bulk::Summary summary = bulk::run(classifier_for(call), job);
    call.metrics.count_texts(summary.rows - summary.without_text, summary.flagged, summary.unfamiliar);
  } catch (const HttpError&) {
    throw;
  } catch (const Error& failure) {
    throw HttpError(400, for_a_caller(failure.what(), input.path()));
  }
  call.response.content_type = table ? "text/csv" : "application/jsonl";
  call.response.body.resize(output.size());
  std::ifstream(output.path(), std::ios::binary).read(call.response.body.data(), call.response.body.size());
}

}  // namespace seemly::server
