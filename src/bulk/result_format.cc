#include "bulk/result_format.h"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "records/json_string.h"
#include "records/spelling.h"
#include "records/table.h"
#include "seemly/error.h"

namespace seemly::bulk {
namespace {

using namespace std::string_view_literals;

// In the order of ResultFormat::Kind.
constexpr std::string_view kFieldNames[] = {"text",   "flagged", "target", "unfamiliar", "blocked",
                                            "scores", "reason",  "spans",  "sentences",  "flagged_share"};

constexpr std::string_view kZeroScore = "0.000000";

constexpr auto kThreeDigits = [] {
  std::array<char, 3000> digits{};
  for (int number = 0; number < 1000; ++number) {
    digits[3 * number] = static_cast<char>('0' + number / 100);
    digits[3 * number + 1] = static_cast<char>('0' + number / 10 % 10);
    digits[3 * number + 2] = static_cast<char>('0' + number % 10);
  }
  return digits;
}();

// Writes over a copy of kZeroScore. General float formatting took a sixth of a whole run.
void fill_score(float score, char* out) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call.
  const auto millionths = static_cast<uint32_t>(score > 0 ? std::min(score, 1.0F) * 1e6 + 0.5 : 0);
  if (millionths == 1000000) {
    out[0] = '1';
    return;
  }
  std::memcpy(out + 2, &kThreeDigits[3 * (millionths / 1000)], 3);
  std::memcpy(out + 5, &kThreeDigits[3 * (millionths % 1000)], 3);
}

void append_score(float score, std::string& out) {
  out += kZeroScore;
  fill_score(score, out.data() + out.size() - kZeroScore.size());
}

std::string_view name_of(bool truth) { return truth ? "true"sv : "false"sv; }

// Turns ascending byte offsets into code points. Invalid bytes count as the U+FFFD that JSON shows for them.
class CodePointCounter {
 public:
  explicit CodePointCounter(std::string_view text) : text_(text) {}

  size_t at(size_t offset) {
    for (; byte_ < std::min(offset, text_.size()); ++count_) U8_FWD_1(text_.data(), byte_, text_.size());
    return count_;
  }

 private:
  std::string_view text_;
  size_t byte_ = 0;
  size_t count_ = 0;
};

template <typename Part>
void append_parts(std::string_view text, const std::vector<Part>& parts, std::string& out) {
  CodePointCounter counter(text);
  out += '[';
  for (const Part& part : parts) {
    out.append(&part == parts.data() ? "{\"begin\":" : ",{\"begin\":").append(std::to_string(counter.at(part.begin)));
    out.append(",\"end\":").append(std::to_string(counter.at(part.end))).append(",\"text\":");
    records::append_json_string(text.substr(part.begin, part.end - part.begin), out);
    append_score(part.score, out += ",\"score\":");
    if constexpr (std::is_same_v<Part, Sentence>) out.append(",\"flagged\":").append(name_of(part.flagged));
    out += '}';
  }
  out += ']';
}

}  // namespace

ResultFormat::ResultFormat(const std::vector<std::string>& score_names, Detail detail,
                           const std::vector<std::string>& fields) {
  std::vector<std::string> names = fields;
  if (names.empty()) names = {"flagged", "target", "unfamiliar", "scores"};
  if (detail.spans) names.emplace_back("spans");
  if (detail.sentences) names.insert(names.end(), {"sentences", "flagged_share"});
  for (const std::string& name : names) add_field(std::string(records::trim(name)), score_names);
  plan_json(!fields.empty());
}

void ResultFormat::add_field(const std::string& name, const std::vector<std::string>& score_names) {
  const auto add = [&](Field field) {
    const auto is_same = [&](const Field& other) { return other.kind == field.kind && other.score == field.score; };
    if (std::ranges::none_of(fields_, is_same)) fields_.push_back(std::move(field));
  };
  const auto* const known = std::ranges::find(kFieldNames, name);
  const auto kind = static_cast<Kind>(known - kFieldNames);
  if (known != std::end(kFieldNames) && kind != Kind::kScores) {
    detail_.spans |= kind == Kind::kSpans || kind == Kind::kReason;
    detail_.sentences |= kind == Kind::kSentences || kind == Kind::kShare;
    add({kind, name});
    return;
  }

  bool found = name == "scores";
  for (size_t score = 0; score < score_names.size(); ++score) {
    if (name != "scores" && name != score_names[score] && name != "scores." + score_names[score]) continue;
    add({Kind::kScores, score_names[score], score});
    found = true;
  }
  if (found) return;
  std::string choices;
  for (const std::string_view field : kFieldNames) choices.append(", ").append(field);
  for (const std::string& score : score_names) choices.append(", ").append(score);
  throw UsageError(fmt::format("--fields names '{}'; expected some of {}", name, choices.substr(2)));
}

void ResultFormat::plan_json(bool chosen) {
  const auto add = [&](Kind kind, bool only_when_set) {
    if (std::ranges::count(members_, kind, &Member::kind) > 0) return;
    const std::string_view key = kFieldNames[static_cast<size_t>(kind)];
    members_.push_back({kind, fmt::format("{}\"{}\":", members_.empty() ? '{' : ',', key), only_when_set});
  };
  scores_pattern_ += '{';
  for (const Field& field : fields_) {
    add(field.kind, false);
    if (field.kind != Kind::kScores) continue;
    if (!score_places_.empty()) scores_pattern_ += ',';
    records::append_json_string(field.name, scores_pattern_);
    score_places_.push_back({field.score, scores_pattern_.size() + 1});
    scores_pattern_.append(":").append(kZeroScore);
  }
  scores_pattern_ += '}';
  if (chosen) return;
  add(Kind::kBlocked, true);
  add(Kind::kReason, true);
}

std::vector<std::string> ResultFormat::columns() const {
  std::vector<std::string> names;
  names.reserve(fields_.size());
  for (const Field& field : fields_) names.push_back(field.name);
  return names;
}

void ResultFormat::append_json(std::string_view text, const Result* result, std::string& out) const {
  for (const Member& member : members_) {
    if (member.only_when_set &&
        (result == nullptr || (member.kind == Kind::kBlocked ? !result->blocked : result->reason.empty()))) {
      continue;
    }
    out += member.opening;
    if (member.kind == Kind::kText) {
      records::append_json_string(text, out);
    } else if (result == nullptr) {
      out += "null";
    } else {
      append_value(member.kind, text, *result, out);
    }
  }
  out += '}';
}

void ResultFormat::append_value(Kind kind, std::string_view text, const Result& result, std::string& out) const {
  switch (kind) {
    case Kind::kFlagged:
      out += result.flagged ? name_of(*result.flagged) : "null"sv;
      break;
    case Kind::kTarget:
      result.target ? records::append_json_string(seemly::name_of(*result.target), out) : void(out += "null"sv);
      break;
    case Kind::kUnfamiliar:
    case Kind::kBlocked:
      out += name_of(kind == Kind::kBlocked ? result.blocked : result.unfamiliar);
      break;
    case Kind::kScores: {
      out += scores_pattern_;
      char* const pattern = out.data() + out.size() - scores_pattern_.size();
      for (const ScorePlace& place : score_places_) fill_score(result.scores[place.score], pattern + place.offset);
      break;
    }
    case Kind::kText:
    case Kind::kReason:
      records::append_json_string(kind == Kind::kText ? text : result.reason, out);
      break;
    case Kind::kSpans:
      append_parts(text, result.spans, out);
      break;
    case Kind::kSentences:
      append_parts(text, result.sentences, out);
      break;
    case Kind::kShare:
      append_score(result.flagged_share, out);
      break;
  }
}

void ResultFormat::append_cells(std::string_view text, const Result* result, const records::Dialect& dialect,
                                std::string& out) const {
  for (const Field& field : fields_) {
    if (&field != fields_.data()) out += dialect.separator;
    if (field.kind == Kind::kText) {
      records::append_inert_cell(text, dialect, out);
    } else if (result == nullptr) {
      continue;
    } else if (field.kind == Kind::kScores) {
      append_score(result->scores[field.score], out);
    } else if (field.kind == Kind::kFlagged) {
      if (result->flagged) out += name_of(*result->flagged);
    } else if (field.kind == Kind::kTarget) {
      if (result->target) out += seemly::name_of(*result->target);
    } else if (field.kind == Kind::kReason) {
      records::append_inert_cell(result->reason, dialect, out);
    } else {
      std::string json;
      append_value(field.kind, text, *result, json);
      records::append_cell(json, dialect, out);
    }
  }
}

}  // namespace seemly::bulk
