#include "bulk/plan.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <set>

#include "records/files.h"
#include "records/source.h"
#include "records/spelling.h"

namespace seemly::bulk {
namespace {

namespace fs = std::filesystem;
using records::Format;

// What a regular file is, whatever its name or link. "-" stands for the descriptor.
std::optional<std::pair<dev_t, ino_t>> identity_of(const fs::path& path, int descriptor) {
  struct stat status {};
  const int failed = records::is_standard_stream(path) ? fstat(descriptor, &status) : stat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return !records::is_standard_stream(path) && fs::is_directory(path, unreadable);
}

bool has_file_ending(const fs::path& path) {
  return records::format_of(path) || records::compression_of(path) != records::Compression::kNone;
}

bool means_folder(const fs::path& output, const Job& job) {
  if (records::is_standard_stream(output)) return false;
  if (is_folder(output) || !output.has_filename()) return true;
  std::error_code unreadable;
  return !has_file_ending(output) && !fs::exists(output, unreadable) &&
         (job.resume || std::ranges::any_of(job.inputs, is_folder));
}

void refuse_unwritable_ending(const fs::path& path) {
  const std::string ending = records::fold(path.extension().string());
  for (const std::string_view other : {"xlsx", "xls", "ods", "parquet", "arrow", "zip", "xz", "bz2"}) {
    if (ending != other) continue;
    throw UsageError(
        fmt::format("cannot write {}: expected the ending .txt, .csv, .tsv, .jsonl or .json, with or "
                    "without .gz or .zst",
                    path.string()));
  }
}

void refuse_overwriting(const Job& job, const Plan& plan) {
  std::set<std::pair<dev_t, ino_t>> inputs;
  const auto add_input = [&](const fs::path& path) {
    if (const auto identity = identity_of(path, STDIN_FILENO)) inputs.insert(*identity);
  };
  std::ranges::for_each(job.also_read, add_input);
  for (const Shard& shard : plan.shards) std::ranges::for_each(shard.inputs, add_input);

  std::set<fs::path> outputs;
  const auto add_output = [&](const fs::path& path) {
    if (path.empty()) return;
    refuse_unwritable_ending(path);
    const bool standard = records::is_standard_stream(path);
    const std::string name = standard ? "standard output" : path.string();
    const auto identity = identity_of(path, STDOUT_FILENO);
    if (identity && inputs.contains(*identity)) {
      throw UsageError(fmt::format("{} is also an input, which is never written over; choose another name", name));
    }
    std::error_code unreadable;
    const bool is_device = !standard && !identity && fs::exists(path, unreadable);
    if (!is_device && !outputs.insert(standard ? path : fs::weakly_canonical(fs::absolute(path), unreadable)).second) {
      throw UsageError(fmt::format("two outputs would both go to {}; give each a name of its own", name));
    }
  };
  add_output(job.rejects);
  for (const Shard& shard : plan.shards) {
    add_output(shard.output);
    add_output(shard.dropped);
  }
}

// The input's own name, with another ending if its format changes.
fs::path name_in_folder(const Job& job, const records::InputFile& file) {
  const Format own =
      records::format_named(job.read.format).value_or(records::format_of(file.path).value_or(Format::kLines));
  const Format format = output_format(job, {}, file.path, own);
  return format == own ? file.relative : records::with_ending(file.relative, format);
}

}  // namespace

Format output_format(const Job& job, const fs::path& output, const fs::path& input, Format input_format) {
  if (job.to == "offenseval") return Format::kCsv;
  if (!job.to.empty()) {
    const std::optional<Format> format = records::format_named(job.to);
    if (format && format != Format::kLines) return *format;
    throw UsageError(fmt::format("--to is '{}'; expected jsonl, json, csv, tsv or offenseval", job.to));
  }
  // The input's own ending means the input's own form, even for a .csv file with tabs or a .json file of lines.
  const Format named = records::format_of(output).value_or(Format::kLines);
  if (named != Format::kLines && (named != records::format_of(input) || input_format == Format::kLines)) return named;
  const bool results_alone = input_format == Format::kLines && std::holds_alternative<Classify>(job.action);
  return results_alone ? Format::kJsonLines : input_format;
}

Plan make_plan(const Job& job) {
  const auto* const filter = std::get_if<Filter>(&job.action);
  const fs::path dropped = filter != nullptr ? filter->dropped : "";
  Plan plan{.shards = {}, .in_folder = means_folder(job.output, job), .passed_over = {}};
  if (job.resume && !plan.in_folder) throw UsageError("--resume needs -o FOLDER, where each input has its own output");
  if (plan.in_folder && !dropped.empty() && !is_folder(dropped) && (has_file_ending(dropped) || dropped == "-")) {
    throw UsageError(fmt::format("-o is a folder, so --dropped must be one too, not {}", dropped.string()));
  }

  records::Inputs inputs = records::list_inputs(job.inputs, {job.output, dropped});
  plan.passed_over = std::move(inputs.passed_over);
  if (!plan.in_folder) plan.shards.push_back({{}, job.output, dropped});
  for (const records::InputFile& file : inputs.files) {
    if (!plan.in_folder) {
      plan.shards[0].inputs.push_back(file.path);
      continue;
    }
    if (records::is_standard_stream(file.path)) throw UsageError("standard input has no name, so -o must be a file");
    const fs::path name = name_in_folder(job, file);
    plan.shards.push_back({{file.path}, job.output / name, dropped.empty() ? dropped : dropped / name});
  }
  refuse_overwriting(job, plan);
  return plan;
}

}  // namespace seemly::bulk
