#include "feedback/entries.h"

#include <fmt/core.h>

#include <set>

#include "records/json_string.h"
#include "seemly/error.h"

namespace seemly::feedback {

void append_json(const Entry& entry, std::string& out) {
  records::append_json_string(entry.created, out += fmt::format(R"({{"id":{},"created":)", entry.id));
  records::append_json_string(entry.text, out += R"(,"text":)");
  out += R"(,"labels":{)";
  for (const auto& [score, value] : entry.labels) {
    if (out.back() != '{') out += ',';
    records::append_json_string(score, out);
    out += fmt::format(":{}", value);
  }
  out += "}}";
}

dataset::Dataset load(const std::filesystem::path& path) {
  std::map<std::string, std::map<std::string, float>> decisions;
  std::set<std::string> scores;
  Store(path, Store::IfMissing::kFail).each(0, [&](const Entry& entry) {
    for (const auto& [score, value] : entry.labels) {
      decisions[entry.text][score] = value;
      scores.insert(score);
    }
    return true;
  });
  if (decisions.empty()) throw Error(fmt::format("{} holds no feedback yet", path.string()));

  dataset::Dataset data;
  data.source = path.filename().string();
  for (const std::string& score : scores) data.outputs.add_binary(score);
  for (const auto& [text, labels] : decisions) {
    data.examples.push_back({text, std::vector<float>(scores.size(), NAN)});
    for (const auto& [score, value] : labels) data.examples.back().labels[*data.outputs.find_score(score)] = value;
  }
  return data;
}

}  // namespace seemly::feedback
