#include "train/starting_vectors.h"

#include <fmt/core.h>

#include <cmath>
#include <unordered_set>

#include "engine/embedding.h"
#include "seemly/error.h"
#include "text/tokenizer.h"
#include "train/kernels.h"
#include "train/vocabulary.h"
#include "vectors/word_vectors.h"

namespace seemly::train {
namespace {

constexpr float kRandomRange = 0.05F;
constexpr float kPretrainedSpread = 0.9F;  // Files differ in scale, and the learning rates assume this one.
constexpr size_t kWordsInCovariance = 20000;
constexpr float kSensitiveShareOfCovariance = 0.3F;
constexpr int kSubspaceRounds = 40;

struct Pretrained {
  std::vector<std::string> words;
  Matrix vectors;
};

// Of a file's spellings that fold alike, the first is the most frequent.
Pretrained read_pretrained(const VectorOptions& options, text::Disguises disguises,
                           const VocabularyBuilder& vocabulary) {
  Pretrained found;
  const text::Lexicon no_words;
  text::Tokenizer tokenizer;
  text::Words words;
  const auto folded = [&](std::string_view word) {
    tokenizer.tokenize(no_words, disguises, {&word, 1}, words);
    const bool one_word = words.all.size() == 1 && words.all[0].end - words.all[0].begin == word.size();
    const std::string_view spelling = one_word ? words.unknown_spelling(words.all[0]) : "";
    const bool stand_in =
        (spelling == text::kLinkWord || spelling == text::kMentionWord) && word.size() != spelling.size();
    return std::string(stand_in ? "" : spelling);
  };
  std::unordered_set<std::string> taken = {""};
  const auto wanted = [&](std::string_view word) {
    std::string spelling = folded(word);
    return (taken.size() <= options.most_words || vocabulary.counted(spelling)) &&
           taken.insert(std::move(spelling)).second;
  };
  const auto take = [&](std::string_view word, std::span<const float> vector) {
    found.words.push_back(folded(word));
    found.vectors.values.insert(found.vectors.values.end(), vector.begin(), vector.end());
  };
  const size_t dimensions = vectors::read_word_vectors(options.file, wanted, take, vocabulary.counted_words());
  if (found.words.empty()) throw Error(fmt::format("{} has no vector for any word", options.file.string()));
  found.vectors.reshape(found.words.size(), dimensions);
  return found;
}

void orthonormalise(Matrix& basis) {
  for (size_t row = 0; row < basis.rows; ++row) {
    for (size_t earlier = 0; earlier < row; ++earlier) {
      add_scaled(-dot(basis[row], basis[earlier], basis.columns), basis[earlier], basis[row], basis.columns);
    }
    const float norm = std::sqrt(dot(basis[row], basis[row], basis.columns));
    for (size_t i = 0; i < basis.columns; ++i) basis[row][i] /= std::max(norm, 1e-20F);
  }
}

// Projects onto the principal components, found by orthogonal iteration. Frequent words choose them, and the
// sensitive ones get an extra say, since the differences among those are what the model is for.
Matrix reduce(const Matrix& vectors, std::span<const uint32_t> ids, const text::Lexicon& lexicon, size_t dimensions,
              Random& random) {
  const size_t size = vectors.columns;
  const auto sensitive = static_cast<float>(lexicon.sensitive_ids().size());
  const float emphasis =
      kSensitiveShareOfCovariance * std::min(kWordsInCovariance, vectors.rows) / std::max(sensitive, 1.0F);
  Matrix weighted(vectors.rows, size);
  for (size_t row = 0; row < vectors.rows; ++row) {
    const float weight = (ids[row] < kWordsInCovariance ? 1 : 0) + (lexicon.sensitive(ids[row]) ? emphasis : 0);
    add_scaled(std::sqrt(weight / static_cast<float>(vectors.rows)), vectors[row], weighted[row], size);
  }
  Matrix covariance(size, size);
  multiply(transposed(weighted), plain(weighted), size, size, weighted.rows, 0, covariance[0], size);
  // Keeps the basis whole when there are fewer words than dimensions.
  const float ridge = 1e-3F * std::sqrt(dot(covariance[0], covariance[0], size * size));
  for (size_t i = 0; i < size; ++i) covariance[i][i] += ridge;

  Matrix basis(dimensions, size);
  for (float& value : basis.values) value = random.uniform(-1, 1);
  for (int round = 0; round < kSubspaceRounds; ++round) {
    const Matrix previous = basis;
    multiply(plain(previous), plain(covariance), dimensions, size, size, 0, basis[0], size);
    orthonormalise(basis);
  }
  Matrix reduced(vectors.rows, dimensions);
  multiply(plain(vectors), transposed(basis), vectors.rows, dimensions, size, 0, reduced[0], dimensions);
  return reduced;
}

void centre(Matrix& vectors) {
  std::vector<float> mean(vectors.columns);
  const size_t rows = std::min(vectors.rows, kWordsInCovariance);
  for (size_t row = 0; row < rows; ++row)
    add_scaled(1 / static_cast<float>(rows), vectors[row], mean.data(), mean.size());
  for (size_t row = 0; row < vectors.rows; ++row) add_scaled(-1, mean.data(), vectors[row], mean.size());
}

float spread_of(const Matrix& vectors) {
  const size_t size = std::min(vectors.rows, kWordsInCovariance) * vectors.columns;
  return std::sqrt(dot(vectors[0], vectors[0], size) / static_cast<float>(size));
}

Matrix side_by_side(const Matrix& vectors) {
  Matrix both(vectors.rows, 2 * vectors.columns);
  for (size_t row = 0; row < vectors.rows; ++row) {
    std::copy_n(vectors[row], vectors.columns, std::copy_n(vectors[row], vectors.columns, both[row]));
  }
  return both;
}

}  // namespace

StartingVectors starting_vectors(const dataset::Dataset& data, text::Disguises disguises, const VectorOptions& options,
                                 Random& random) {
  VocabularyBuilder vocabulary(data, disguises);
  Pretrained pretrained;
  if (!options.file.empty()) pretrained = read_pretrained(options, disguises, vocabulary);
  for (const std::string& word : pretrained.words) vocabulary.add_pretrained(word);
  StartingVectors start{vocabulary.build(options.most_words), {}};

  const size_t dimensions =
      options.file.empty() ? options.dimensions : std::min(options.dimensions, pretrained.vectors.columns);
  start.vectors.reshape(start.lexicon.size() + engine::kUnknownKinds, dimensions);
  for (float& value : start.vectors.values) value = random.uniform(-kRandomRange, kRandomRange);
  if (!options.file.empty()) {
    std::vector<uint32_t> ids;
    for (const std::string& word : pretrained.words) ids.push_back(start.lexicon.find(word));
    centre(pretrained.vectors);
    if (dimensions < pretrained.vectors.columns)
      pretrained.vectors = reduce(pretrained.vectors, ids, start.lexicon, dimensions, random);
    const float scale = kPretrainedSpread / std::max(spread_of(pretrained.vectors), 1e-20F);
    for (size_t row = 0; row < ids.size(); ++row) {
      if (ids[row] == text::Lexicon::kAbsent) continue;
      for (size_t i = 0; i < dimensions; ++i) start.vectors[ids[row]][i] = scale * pretrained.vectors[row][i];
      ++start.pretrained;
    }
  }
  if (options.multichannel) {
    start.vectors = side_by_side(start.vectors);
    start.frozen = dimensions;
  }
  return start;
}

}  // namespace seemly::train
