#ifndef SEEMLY_VECTORS_WORD_VECTORS_H_
#define SEEMLY_VECTORS_WORD_VECTORS_H_

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace seemly::vectors {

using Wanted = std::function<bool(std::string_view word)>;
using Take = std::function<void(std::string_view word, std::span<const float> vector)>;

// Streams word2vec text or binary, GloVe text, or fastText .vec or .bin, told apart by content and
// compressed or not, and returns the dimensions.
// `wanted` is asked once about each word and `take` gets those that it accepts, both in file order;
// memory and the parsing of numbers are spent on them alone. Throws Error for a foreign or damaged file.
//
// A fastText .bin holds its vectors after all its words, so there every `wanted` comes before the first `take`.
// It can also spell out a vector for any word: those of `vocabulary` that it lacks are taken last, unasked.
size_t read_word_vectors(const std::filesystem::path& path, const Wanted& wanted, const Take& take,
                         std::span<const std::string_view> vocabulary = {});

}  // namespace seemly::vectors

#endif  // SEEMLY_VECTORS_WORD_VECTORS_H_
