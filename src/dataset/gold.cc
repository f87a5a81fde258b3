#include "dataset/gold.h"

#include <fmt/core.h>

#include "records/each_record.h"
#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::dataset {

Gold::Gold(records::Reader& reader, const std::vector<records::Field>& fields) : layout_(reader.layout()) {
  records::each_record(reader, fields, [&](std::span<const records::Value> values, uint64_t line) {
    const std::string_view id = records::trim(values[0].text);
    if (id.empty()) return;
    Row row{.labels = {}, .line = line};
    for (const records::Value& value : values.subspan(1)) row.labels.emplace_back(records::trim(value.text));
    const auto [entry, is_new] = rows_.emplace(id, row);
    if (is_new) ids_.emplace_back(entry->first);
    const Row& known = entry->second;
    if (known.labels != row.labels) {
      throw Error(fmt::format("the id {} has another label on line {}; keep one", records::excerpt(id), known.line));
    }
  });
}

const Gold::Row* Gold::join(std::string_view id) {
  const auto found = rows_.find(id);
  if (found == rows_.end()) return nullptr;
  found->second.joined = true;
  return &found->second;
}

void Gold::check_all_joined() const {
  const auto is_left = [](const auto& entry) { return !entry.second.joined; };
  const auto left = std::ranges::find_if(rows_, is_left);
  if (left == rows_.end()) return;
  throw Error(
      records::locate(layout_, left->second.line,
                      fmt::format("no text has the id {} ({} of {} ids are missing); do the files belong together?",
                                  records::excerpt(left->first), std::ranges::count_if(rows_, is_left), rows_.size())));
}

}  // namespace seemly::dataset
