#ifndef SEEMLY_METRICS_CONFUSION_H_
#define SEEMLY_METRICS_CONFUSION_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace seemly::metrics {

// A class's place among the classes. For a yes/no question, 0 is no and 1 is yes.
using Label = uint32_t;

struct Quality {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
};

// From the rows rightly given a class, all rows given it and all rows that have it. A ratio over zero is 0.
Quality quality_of(double right, double predicted, double support);

// Rows counted by their gold and predicted class. The figures are defined as scikit-learn's are.
class Confusion {
 public:
  explicit Confusion(size_t classes) : classes_(classes), counts_(classes * classes) {}
  Confusion(size_t classes, std::span<const Label> gold, std::span<const Label> predicted);

  void add(Label gold, Label predicted, size_t rows = 1) { counts_[gold * classes_ + predicted] += rows; }

  size_t classes() const { return classes_; }
  size_t count(Label gold, Label predicted) const { return counts_[gold * classes_ + predicted]; }
  size_t support(Label gold) const;
  size_t predicted(Label label) const;
  size_t total() const;

  Quality of(Label label) const;
  Quality macro() const;     // The mean over the classes that occur as gold or as predicted.
  Quality weighted() const;  // The mean weighted by support.
  double accuracy() const;

 private:
  size_t classes_;
  std::vector<size_t> counts_;
};

inline double macro_f1(size_t classes, std::span<const Label> gold, std::span<const Label> predicted) {
  return Confusion(classes, gold, predicted).macro().f1;
}

}  // namespace seemly::metrics

#endif  // SEEMLY_METRICS_CONFUSION_H_
