#include "evaluate/vector_extract.h"

#include <fmt/core.h>

#include <algorithm>

#include "seemly/error.h"
#include "text/characters.h"
#include "train/vocabulary.h"
#include "vectors/word_vectors.h"

namespace seemly::evaluate {

VectorExtract::VectorExtract(const std::filesystem::path& source, const dataset::Dataset& data, size_t frequent)
    : file_(std::tmpfile(), std::fclose) {
  const train::VocabularyBuilder vocabulary(data, text::Disguises::kKeep);
  size_t seen = 0;
  const auto wanted = [&](std::string_view word) {
    std::string lower(word);
    std::ranges::transform(lower, lower.begin(), text::to_lower);
    return word.find(' ') == std::string_view::npos && (++seen <= frequent || vocabulary.counted(lower));
  };
  // In word2vec's binary format.
  size_t words = 0;
  std::string bytes;
  const auto take = [&](std::string_view word, std::span<const float> vector) {
    ++words;
    bytes.append(word).append(" ").append(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
  };
  const size_t dimensions = vectors::read_word_vectors(source, wanted, take, vocabulary.counted_words());
  if (words == 0) throw Error(fmt::format("{} has no vector for any word", source.string()));
  bytes.insert(0, fmt::format("{} {}\n", words, dimensions));
  if (!file_ || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1 || std::fflush(file_.get()) != 0) {
    throw Error("cannot write a temporary file of vectors: " + std::generic_category().message(errno));
  }
}

std::filesystem::path VectorExtract::path() const { return fmt::format("/proc/self/fd/{}", fileno(file_.get())); }

}  // namespace seemly::evaluate
