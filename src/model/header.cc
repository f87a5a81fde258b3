#include "model/header.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "model/model_file.h"
#include "seemly/error.h"

namespace seemly::model {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestJson = 8;
constexpr std::pair<std::string_view, size_t> kTypes[] = {{kTypeName<char>, 1},
                                                          {kTypeName<int8_t>, 1},
                                                          {kTypeName<int16_t>, 2},
                                                          {kTypeName<int32_t>, 4},
                                                          {kTypeName<float>, 4}};

[[noreturn]] void damaged(std::string_view cause) { throw Error(fmt::format("is damaged: {}", cause)); }

// Names come from users' files, which need not be valid UTF-8.
std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json parse(std::string_view text) {
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth <= kDeepestJson; };
  return Json::parse(text, shallow, /*allow_exceptions=*/false);
}

const std::pair<std::string_view, size_t>& find_type(std::string_view name) {
  for (const auto& type : kTypes) {
    if (type.first == name) return type;
  }
  damaged("a tensor has an unknown type");
}

// The JSON library would cast any number, whether or not it fits.
size_t as_size(const Json& number) {
  if (!number.is_number_unsigned()) damaged("a tensor's shape or place is not a whole number");
  return number;
}

float as_threshold(const Json& number) {
  if (std::abs(number.get<double>()) > std::numeric_limits<float>::max()) damaged("a threshold is impossibly large");
  return number;
}

Json write_heads(const Outputs& outputs) {
  Json heads = Json::array();
  for (const Head& head : outputs.heads) {
    Json scores = Json::array();
    for (const Score& score : std::span(outputs.scores).subspan(head.first, head.size)) {
      scores.push_back({{"name", score.name}, {"threshold", score.threshold}, {"flags", score.flags}});
    }
    heads.push_back({{"name", head.name}, {"scores", scores}});
  }
  return heads;
}

Outputs read_heads(const Json& heads) {
  Outputs outputs;
  for (const Json& head : heads) {
    const Json& scores = head.at("scores");
    if (scores.empty()) damaged("a head has no scores");
    outputs.heads.push_back({head.at("name"), outputs.scores.size(), scores.size()});
    for (const Json& score : scores) {
      outputs.scores.push_back({score.at("name"), as_threshold(score.at("threshold")), score.at("flags")});
    }
  }
  if (outputs.heads.empty()) damaged("it has no heads");
  return outputs;
}

Header::Entry read_entry(const std::string& name, const Json& tensor) {
  const auto& [type, element_bytes] = find_type(tensor.at("dtype").get<std::string>());
  const Json& offsets = tensor.at("data_offsets");
  Header::Entry entry{name, type, {}, as_size(offsets.at(0)), as_size(offsets.at(1))};
  for (const Json& extent : tensor.at("shape")) entry.shape.push_back(as_size(extent));
  size_t bytes = element_bytes;
  for (const size_t extent : entry.shape) {
    if (__builtin_mul_overflow(bytes, extent, &bytes)) damaged("a tensor's shape is impossibly large");
  }
  if (entry.end < entry.begin || entry.end - entry.begin != bytes || entry.begin % element_bytes != 0) {
    damaged("a tensor's shape and place disagree");
  }
  return entry;
}

void check_version(const std::string& version) {
  if (version == std::to_string(kFormatVersion)) return;
  const Json number = parse(version);
  if (!number.is_number_unsigned() || number < kFormatVersion) damaged("its format version is not a known one");
  throw Error(fmt::format("was written by a newer Seemly (format version {}; this one reads {}): upgrade Seemly",
                          number.get<uint64_t>(), kFormatVersion));
}

Header read_fields(const Json& root) {
  const Json& metadata = root.at("__metadata__");
  check_version(metadata.at("format_version"));
  const auto nested = [&](const char* key) { return parse(metadata.at(key).get<std::string>()); };

  Header header;
  header.info = {metadata.at("system"), read_heads(nested("heads")), nested("settings"), nested("training")};
  header.checksum = metadata.at("checksum");
  for (const auto& item : root.items()) {
    if (item.key() != "__metadata__") header.entries.push_back(read_entry(item.key(), item.value()));
  }
  std::sort(header.entries.begin(), header.entries.end(),
            [](const auto& a, const auto& b) { return std::pair(a.begin, a.end) < std::pair(b.begin, b.end); });
  size_t position = 0;
  for (const Header::Entry& entry : header.entries) {
    if (entry.begin != position) damaged("its tensors overlap or leave gaps");
    position = entry.end;
  }
  return header;
}

}  // namespace

size_t element_size(std::string_view type) { return find_type(type).second; }

std::string write_header(const Header& header) {
  Json root = {{"__metadata__",
                {{"format", "seemly"},
                 {"format_version", std::to_string(kFormatVersion)},
                 {"checksum", header.checksum},
                 {"system", header.info.system},
                 {"heads", dump(write_heads(header.info.outputs))},
                 {"settings", dump(header.info.settings)},
                 {"training", dump(header.info.training)}}}};
  for (const Header::Entry& entry : header.entries) {
    root[entry.name] = {{"dtype", entry.type}, {"shape", entry.shape}, {"data_offsets", {entry.begin, entry.end}}};
  }
  return dump(root);
}

Header read_header(std::string_view json) {
  const Json root = parse(json);
  if (!root.is_object()) throw Error("is not a Seemly model, or is damaged: its header is not JSON");
  const Json::json_pointer format("/__metadata__/format");
  if (!root.contains(format) || root.at(format) != "seemly") {
    throw Error("is a safetensors file but not a Seemly model; make one with `seemly train`");
  }
  try {
    return read_fields(root);
  } catch (const Json::exception&) {
    damaged("its header lacks a field, or has one of the wrong type");
  }
}

}  // namespace seemly::model
