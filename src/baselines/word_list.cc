#include "baselines/word_list.h"

#include <fmt/core.h>

#include "records/each_record.h"
#include "records/spelling.h"

namespace seemly::baselines {

std::vector<std::string> read_word_list(const std::filesystem::path& path) {
  records::Reader reader(path, {});
  std::vector<std::string> entries;
  if (!reader.layout().columns.empty()) {
    records::each_record(reader, {{reader.layout().columns[0].name, 0}}, [&](auto values, uint64_t /*line*/) {
      if (!records::trim(values[0].text).empty()) entries.emplace_back(values[0].text);
    });
  }
  if (entries.empty()) throw Error(fmt::format("the word list {} is empty; expected one entry a line", path.string()));
  return entries;
}

}  // namespace seemly::baselines
