#include "metrics/confusion.h"

#include <numeric>

namespace seemly::metrics {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

template <typename Weight>
Quality mean_quality(const Confusion& confusion, const Weight& weight_of) {
  Quality sum;
  double total = 0;
  for (Label label = 0; label < confusion.classes(); ++label) {
    const double weight = weight_of(label);
    const Quality quality = confusion.of(label);
    sum.precision += weight * quality.precision;
    sum.recall += weight * quality.recall;
    sum.f1 += weight * quality.f1;
    total += weight;
  }
  return {ratio(sum.precision, total), ratio(sum.recall, total), ratio(sum.f1, total)};
}

}  // namespace

Quality quality_of(double right, double predicted, double support) {
  return {ratio(right, predicted), ratio(right, support), ratio(2 * right, predicted + support)};
}

Confusion::Confusion(size_t classes, std::span<const Label> gold, std::span<const Label> predicted)
    : Confusion(classes) {
  for (size_t row = 0; row < gold.size(); ++row) add(gold[row], predicted[row]);
}

size_t Confusion::support(Label gold) const {
  size_t rows = 0;
  for (Label label = 0; label < classes_; ++label) rows += count(gold, label);
  return rows;
}

size_t Confusion::predicted(Label label) const {
  size_t rows = 0;
  for (Label gold = 0; gold < classes_; ++gold) rows += count(gold, label);
  return rows;
}

size_t Confusion::total() const { return std::accumulate(counts_.begin(), counts_.end(), size_t{0}); }

Quality Confusion::of(Label label) const { return quality_of(count(label, label), predicted(label), support(label)); }

Quality Confusion::macro() const {
  return mean_quality(*this, [&](Label label) { return support(label) + predicted(label) > 0 ? 1 : 0; });
}

Quality Confusion::weighted() const {
  return mean_quality(*this, [&](Label label) { return support(label); });
}

double Confusion::accuracy() const {
  size_t right = 0;
  for (Label label = 0; label < classes_; ++label) right += count(label, label);
  return ratio(right, total());
}

}  // namespace seemly::metrics
