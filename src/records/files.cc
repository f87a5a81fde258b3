#include "records/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "records/format.h"
#include "records/source.h"
#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::records {
namespace {

namespace fs = std::filesystem;

// Those that cannot be read count too: the reader then says how to go on, where passing over would lose their rows.
bool holds_records(const fs::path& path) {
  const std::string ending = fold(path.extension().string());
  return format_of(path) || compression_of(path) != Compression::kNone || ending == "parquet" || ending == "arrow" ||
         ending == "xlsx" || ending == "xz" || ending == "bz2";
}

void add_folder(const fs::path& folder, const std::vector<fs::path>& excluded, Inputs& inputs) {
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink), end;
       entry != end; ++entry) {
    const fs::path& path = entry->path();
    const auto is_this = [&](const fs::path& other) { return fs::exists(other) && fs::equivalent(path, other); };
    if (path.filename().string().starts_with('.') ||
        (entry->is_directory() && std::ranges::any_of(excluded, is_this))) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory()) {
      (holds_records(path) ? found : inputs.passed_over).push_back(path);
    }
  }
  if (found.empty()) {
    throw Error(fmt::format("{}: the folder has no .txt, .csv, .tsv, .jsonl or .json file; name other files one by one",
                            folder.string()));
  }
  std::ranges::sort(found);
  for (const fs::path& path : found) inputs.files.push_back({path, path.lexically_relative(folder)});
}

}  // namespace

Inputs list_inputs(const std::vector<fs::path>& paths, const std::vector<fs::path>& excluded) {
  Inputs inputs;
  if (paths.empty()) inputs.files.push_back({"-", "-"});
  for (const fs::path& path : paths) {
    try {
      if (is_standard_stream(path) || (fs::exists(path) && !fs::is_directory(path))) {
        inputs.files.push_back({path, path.filename()});
      } else {
        add_folder(path, excluded, inputs);
      }
    } catch (const fs::filesystem_error& failure) {
      throw Error(fmt::format("{}: cannot be read: {}", path.string(), failure.code().message()));
    }
  }
  return inputs;
}

}  // namespace seemly::records
