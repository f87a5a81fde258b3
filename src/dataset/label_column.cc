#include "dataset/label_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "records/reader.h"
#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::dataset {
namespace {

constexpr std::string_view kFraction = "0.5";
constexpr size_t kMostClasses = 100;

struct Meaning {
  std::string_view key;
  Scheme scheme;
  float value;
};

constexpr Meaning kMeanings[] = {
    {"1", Scheme::kYesNo, 1},
    {"0", Scheme::kYesNo, 0},
    {kFraction, Scheme::kYesNo, 0.5F},
    {"yes", Scheme::kYesNo, 1},
    {"no", Scheme::kYesNo, 0},
    {"y", Scheme::kYesNo, 1},
    {"n", Scheme::kYesNo, 0},
    {"true", Scheme::kYesNo, 1},
    {"false", Scheme::kYesNo, 0},
    {"toxic", Scheme::kYesNo, 1},
    {"nontoxic", Scheme::kYesNo, 0},
    {"nottoxic", Scheme::kYesNo, 0},
    {"off", Scheme::kOffensive, 1},
    {"not", Scheme::kOffensive, 0},
    {"hof", Scheme::kOffensive, 1},  // HASOC's name for OFF.
    {"offensive", Scheme::kOffensive, 1},
    {"notoffensive", Scheme::kOffensive, 0},
    {"nonoffensive", Scheme::kOffensive, 0},
    {"inoffensive", Scheme::kOffensive, 0},
    {"tin", Scheme::kTargeted, 1},
    {"unt", Scheme::kTargeted, 0},
    {"targeted", Scheme::kTargeted, 1},
    {"untargeted", Scheme::kTargeted, 0},
    {"none", Scheme::kTargeted, NAN},
    {"ind", Scheme::kTarget, 0},
    {"grp", Scheme::kTarget, 1},
    {"oth", Scheme::kTarget, 2},
    {"individual", Scheme::kTarget, 0},
    {"group", Scheme::kTarget, 1},
    {"other", Scheme::kTarget, 2},
    {"none", Scheme::kTarget, NAN},
};

std::optional<float> meaning_of(std::string_view key, Scheme scheme) {
  for (const Meaning& meaning : kMeanings) {
    // Sheets that several people have filled in mix OFF with yes and 1.
    const bool fits = meaning.scheme == scheme || (scheme == Scheme::kOffensive && meaning.scheme == Scheme::kYesNo);
    if (fits && meaning.key == key) return meaning.value;
  }
  return std::nullopt;
}

std::optional<double> number_in(std::string_view value) {
  return records::is_ascii(value) ? records::parse_number(value) : records::parse_number(records::normalised(value));
}

// One spelling for each value: 1.0 is 1, and "Not offensive." is notoffensive.
std::string key_of(std::string_view value, std::optional<double> number) {
  if (number == 0) return "0";
  if (number == 1) return "1";
  if (number > 0 && number < 1) return std::string(kFraction);
  if (number) return fmt::format("{}", *number);
  const std::string folded = records::fold(value);
  return folded.empty() ? std::string(records::trim(value)) : folded;
}

bool means_no_label(std::string_view key) { return key.empty() || key == "null" || key == "na" || key == "nan"; }

bool is_among(std::string_view key, const std::vector<std::string>& values) {
  return key != kFraction &&
         std::ranges::any_of(values, [&](const std::string& value) { return key_of(value, number_in(value)) == key; });
}

constexpr Scheme kKnownSchemes[] = {Scheme::kYesNo, Scheme::kOffensive, Scheme::kTargeted, Scheme::kTarget};

}  // namespace

void LabelColumn::add(std::string_view value, const records::Layout& file, uint64_t line) {
  const std::optional<double> number = number_in(value);
  std::string key = key_of(value, number);
  if (means_no_label(key)) {
    cells_.emplace_back();
    return;
  }
  const auto [known, is_new] = word_with_key_.try_emplace(key, words_.size());
  if (is_new) words_.push_back({std::move(key), std::string(records::trim(value)), records::locate(file, line, "")});
  ++words_[known->second].count;
  cells_.push_back({known->second, number > 0 && number < 1 ? static_cast<float>(*number) : 0});
}

Scheme LabelColumn::scheme() const {
  for (const Scheme scheme : kKnownSchemes) {
    const auto fits = [&](const Word& word) { return meaning_of(word.key, scheme).has_value(); };
    if (std::ranges::all_of(words_, fits)) return scheme;
  }
  return Scheme::kClasses;
}

std::vector<float> LabelColumn::translate(const std::vector<float>& meanings) const {
  std::vector<float> labels;
  labels.reserve(size());
  for (const Cell& cell : cells_) {
    labels.push_back(cell.word < 0 ? NAN : cell.fraction > 0 ? cell.fraction : meanings[cell.word]);
  }
  return labels;
}

std::vector<float> LabelColumn::read_as(Scheme scheme) const {
  std::vector<float> meanings;
  meanings.reserve(words_.size());
  for (const Word& word : words_) meanings.push_back(meaning_of(word.key, scheme).value_or(NAN));
  return translate(meanings);
}

bool LabelColumn::has_any_of(const std::vector<std::string>& values) const {
  return std::ranges::any_of(words_, [&](const Word& word) { return is_among(word.key, values); });
}

std::vector<float> LabelColumn::read_as_yes_for(const std::vector<std::string>& values) const {
  std::vector<float> meanings;
  for (const Word& word : words_) {
    if (word.key == kFraction) refuse(word, "a fraction, which --positive cannot sort into yes or no");
    meanings.push_back(is_among(word.key, values) ? 1 : 0);
  }
  return translate(meanings);
}

std::vector<float> LabelColumn::read_as_classes(std::vector<std::string>& names) const {
  refuse_strays();
  if (words_.size() < 2) refuse(words_[0], "and the column has no other value");
  if (words_.size() > kMostClasses) {
    throw Error(
        fmt::format("the column {} has {} different values, and the limit is {} classes; is it the label? "
                    "A file of ids and labels goes after --gold",
                    records::excerpt(name_), words_.size(), kMostClasses));
  }
  std::vector<float> places(words_.size());
  for (const auto& [key, word] : word_with_key_) {
    places[word] = static_cast<float>(names.size());
    std::string name = records::parse_number(key) ? fmt::format("{}_{}", score_.empty() ? name_ : score_, key)
                                                  : records::normalised(words_[word].spelling);
    std::ranges::replace(name, ' ', '_');
    names.push_back(std::move(name));
  }
  return translate(places);
}

// A typing mistake or a spreadsheet's error must not quietly turn a yes/no column into classes.
void LabelColumn::refuse_strays() const {
  const bool has_fractions = word_with_key_.contains(kFraction);
  for (const Word& word : words_) {
    const std::optional<double> number = records::parse_number(word.key);
    if (number ? word.key != kFraction &&
                     (*number != std::floor(*number) || (has_fractions && std::abs(*number - 0.5) > 1))
               : has_fractions && !meaning_of(word.key, Scheme::kOffensive)) {
      refuse(word, "but a score must be a number from 0 to 1");
    }
  }
  for (const Scheme scheme : kKnownSchemes) {
    size_t known_words = 0;
    size_t known_rows = 0;
    size_t stray_rows = 0;
    const Word* stray = nullptr;
    for (const Word& word : words_) {
      const bool known = meaning_of(word.key, scheme).has_value();
      known_words += known ? 1 : 0;
      (known ? known_rows : stray_rows) += word.count;
      if (!known && stray == nullptr) stray = &word;
    }
    if (stray != nullptr && known_words >= 2 && (stray_rows == 1 || stray_rows * 50 < known_rows)) {
      refuse(*stray, fmt::format("unlike nearly all the others (the column has {})", list_values()));
    }
  }
}

void LabelColumn::refuse(const Word& word, std::string_view cause) const {
  throw Error(fmt::format("{}the label in {} is {}, {}; correct it, or say which values mean yes with --positive",
                          word.first_place, records::excerpt(name_), records::excerpt(word.spelling), cause));
}

std::string LabelColumn::list_values() const {
  constexpr size_t kMostListed = 10;
  std::string list;
  for (size_t at = 0; at < std::min(words_.size(), kMostListed); ++at) {
    list += (at > 0 ? ", " : "") + records::excerpt(words_[at].spelling);
  }
  return words_.size() > kMostListed ? list + ", ..." : list;
}

}  // namespace seemly::dataset
