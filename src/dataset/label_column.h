#ifndef SEEMLY_DATASET_LABEL_COLUMN_H_
#define SEEMLY_DATASET_LABEL_COLUMN_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/layout.h"

namespace seemly::dataset {

// What a column's values are. That is known only when all of them have been seen.
enum class Scheme {
  kYesNo,      // yes and no, true and false, or numbers from 0 to 1.
  kOffensive,  // OLID's level A: OFF and NOT.
  kTargeted,   // Level B: TIN and UNT.
  kTarget,     // Level C: IND, GRP and OTH.
  kClasses,
};

// The labels of one column, row by row.
class LabelColumn {
 public:
  LabelColumn(std::string name, std::string score) : name_(std::move(name)), score_(std::move(score)) {}

  const std::string& name() const { return name_; }
  const std::string& score() const { return score_; }  // As the user named it, or empty.
  size_t size() const { return cells_.size(); }
  bool has_labels() const { return !words_.empty(); }

  // The file and line are for messages.
  void add(std::string_view value, const records::Layout& file, uint64_t line);

  // The scheme that every value fits, else kClasses.
  Scheme scheme() const;

  // For each row: the share of yes, or for kTarget the class's place. NaN where there is no label.
  std::vector<float> read_as(Scheme scheme) const;

  bool has_any_of(const std::vector<std::string>& values) const;
  std::vector<float> read_as_yes_for(const std::vector<std::string>& values) const;

  // The classes' names in order, and each row's place among them. Throws Error, naming the line, where the values
  // are less likely to be classes than a mistake.
  std::vector<float> read_as_classes(std::vector<std::string>& names) const;

  // "'a', 'b', 'c'", for messages.
  std::string list_values() const;

 private:
  // A distinct value. All fractions between 0 and 1 share one.
  struct Word {
    std::string key;
    std::string spelling;
    std::string first_place;
    size_t count = 0;
  };

  struct Cell {
    int32_t word = -1;  // Negative: no label.
    float fraction = 0;
  };

  // Gives each row its word's meaning, or its own fraction.
  std::vector<float> translate(const std::vector<float>& meanings) const;
  void refuse_strays() const;
  [[noreturn]] void refuse(const Word& word, std::string_view cause) const;

  std::string name_;
  std::string score_;
  std::vector<Cell> cells_;
  std::vector<Word> words_;
  std::map<std::string, int32_t, std::less<>> word_with_key_;
};

}  // namespace seemly::dataset

#endif  // SEEMLY_DATASET_LABEL_COLUMN_H_
