#include "dataset/dataset.h"

#include <xxhash.h>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace seemly::dataset {
namespace {

// The rows that have one text.
struct Repeats {
  uint64_t rank = 0;
  std::vector<size_t> rows;
};

// A row's answer to the first head that it has a label for. Later heads are left out so that OLID is split in the
// same way whether level A is loaded alone or with B and C.
size_t stratum_of(const Example& example, const model::Outputs& outputs) {
  for (const model::Head& head : outputs.heads) {
    if (example.has(head)) return 2 * head.first + example.answer(head);
  }
  return 2 * outputs.scores.size();
}

// The distinct texts of each stratum, shuffled by their hashes, so that the rows' order does not matter.
std::map<size_t, std::vector<Repeats>> shuffled_strata(const Dataset& data, uint64_t seed) {
  std::unordered_map<uint64_t, std::vector<size_t>> rows_by_hash(data.size());
  for (size_t row = 0; row < data.size(); ++row) {
    const std::string& text = data.examples[row].text;
    rows_by_hash[XXH3_64bits_withSeed(text.data(), text.size(), seed)].push_back(row);
  }
  std::map<size_t, std::vector<Repeats>> strata;
  for (auto& [hash, rows] : rows_by_hash) {
    size_t stratum = SIZE_MAX;
    for (const size_t row : rows) stratum = std::min(stratum, stratum_of(data.examples[row], data.outputs));
    strata[stratum].push_back({hash, std::move(rows)});
  }
  for (auto& [stratum, texts] : strata) std::ranges::sort(texts, {}, &Repeats::rank);
  return strata;
}

}  // namespace

size_t Example::answer(const model::Head& head) const {
  const float* first = &labels[head.first];
  if (head.binary()) return *first >= 0.5F ? 1 : 0;
  return std::max_element(first, first + head.size) - first;
}

std::vector<std::string_view> Dataset::texts() const {
  std::vector<std::string_view> all;
  all.reserve(size());
  for (const Example& example : examples) all.emplace_back(example.text);
  return all;
}

Dataset Dataset::subset(std::span<const size_t> rows) const {
  Dataset part{outputs, {}, source};
  part.examples.reserve(rows.size());
  for (const size_t row : rows) part.examples.push_back(examples[row]);
  return part;
}

Split split(const Dataset& data, double share, uint64_t seed) {
  std::vector<size_t> kept;
  std::vector<size_t> held_out;
  for (const auto& [stratum, texts] : shuffled_strata(data, seed)) {
    size_t total = 0;
    for (const Repeats& text : texts) total += text.rows.size();
    double room = share * static_cast<double>(total);
    for (const Repeats& text : texts) {
      const auto count = static_cast<double>(text.rows.size());
      const bool held = count <= 2 * room;  // Whichever leaves the count nearer to the share.
      if (held) room -= count;
      std::ranges::copy(text.rows, std::back_inserter(held ? held_out : kept));
    }
  }
  std::ranges::sort(kept);
  std::ranges::sort(held_out);
  return {data.subset(kept), data.subset(held_out)};
}

std::vector<size_t> folds(const Dataset& data, size_t count, uint64_t seed) {
  std::vector<size_t> fold_of(data.size());
  std::vector<size_t> sizes(count);
  for (const auto& [stratum, texts] : shuffled_strata(data, seed)) {
    for (const Repeats& text : texts) {
      const auto smallest = std::ranges::min_element(sizes);
      *smallest += text.rows.size();
      for (const size_t row : text.rows) fold_of[row] = smallest - sizes.begin();
    }
  }
  return fold_of;
}

}  // namespace seemly::dataset
