#include "vectors/word_vectors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "base/number.h"
#include "records/encoding.h"
#include "vectors/cursor.h"
#include "vectors/fasttext_format.h"

namespace seemly::vectors {
namespace {

constexpr std::string_view kExpected = "expected word2vec, GloVe or fastText vectors";

struct Shape {
  size_t words = 0;
  size_t dimensions = 0;
};

bool is_gap(char byte) { return byte == ' ' || byte == '\t'; }

std::string_view trimmed(std::string_view line) { return line.substr(0, line.find_last_not_of(" \t\r") + 1); }

// Removes the line's last field, and the gap before it.
std::string_view pop_field(std::string_view& line) {
  const size_t begin = line.rend() - std::find_if(line.rbegin(), line.rend(), is_gap);
  const std::string_view field = line.substr(begin);
  line = line.substr(0, line.rend() - std::find_if_not(line.rend() - begin, line.rend(), is_gap));
  return field;
}

// Each gap of one or more blanks is followed by a field.
size_t count_gaps(std::string_view line) {
  size_t gaps = 0;
  for (size_t at = 1; at < line.size(); ++at)
    gaps += static_cast<int>(is_gap(line[at - 1])) & static_cast<int>(!is_gap(line[at]));
  return gaps;
}

// GloVe files lack this first line of two whole numbers.
std::optional<Shape> read_shape(Cursor& cursor) {
  const std::string_view start = cursor.peek(64);
  std::string_view line = trimmed(start.substr(0, start.find('\n')));
  const auto dimensions = number_in<size_t>(pop_field(line));
  const auto words = number_in<size_t>(line);
  if (!words || !dimensions) return std::nullopt;
  if (*dimensions == 0 || *dimensions > kMostDimensions) {
    cursor.fail(fmt::format("claims {} dimensions; expected 1 to {}", *dimensions, kMostDimensions));
  }
  cursor.until('\n');
  return Shape{*words, *dimensions};
}

// Text and binary files open alike, and differ only in what follows the first word.
bool spells_its_numbers(Cursor& cursor, size_t dimensions) {
  std::string_view start = cursor.peek(4096);
  start.remove_prefix(std::min(start.size(), start.find_first_of(" \t") + 1));
  start = start.substr(0, start.find('\n'));
  return start.size() >= std::min<size_t>(2 * dimensions - 1, 3) &&
         start.find_first_not_of("0123456789+-.,eEnaif \t\r") == std::string_view::npos;
}

void read_binary(Cursor& cursor, const Shape& shape, const Wanted& wanted, const Take& take) {
  std::vector<float> vector(shape.dimensions);
  std::string word;
  for (size_t row = 0; row < shape.words; ++row) {
    word = cursor.until(' ');
    if (word.starts_with('\n')) word.erase(0, 1);  // Some writers end each vector with a line break.
    if (!word.empty() && wanted(word)) {
      cursor.floats(vector);
      take(word, vector);
    } else {
      cursor.bytes(vector.size() * sizeof(float));
    }
  }
}

// The promised number of words is not checked, since people shorten these files with `head`.
size_t read_text(Cursor& cursor, size_t dimensions, const Wanted& wanted, const Take& take) {
  std::vector<float> vector(dimensions);
  for (size_t number = dimensions == 0 ? 1 : 2; !cursor.done(); ++number) {
    std::string_view line = trimmed(cursor.until('\n'));
    if (line.empty()) continue;
    const auto refuse = [&](std::string_view found) {
      cursor.fail(fmt::format("has {} on line {}; {}, each line a word and its numbers", found, number, kExpected));
    };
    const auto parse_numbers = [&] {
      for (size_t i = vector.size(); i-- > 0;) {
        // A double, since tiny values may round to zero.
        vector[i] = number_in<double>(pop_field(line)).value_or(NAN);
        if (!std::isfinite(vector[i])) refuse("something other than a finite number");
      }
    };

    const size_t gaps = count_gaps(line);
    const bool first = vector.empty();
    if (first && gaps == 0) refuse("0 numbers");
    if (first && gaps > kMostDimensions) refuse(fmt::format("more than the limit of {} numbers", kMostDimensions));
    if (first) vector.resize(gaps);
    if (gaps < vector.size()) refuse(fmt::format("{} numbers rather than {}", gaps, vector.size()));

    // A few of GloVe's words hold spaces, and show where they end only once the numbers are gone.
    const bool parse_first = first || gaps > vector.size();
    if (parse_first) parse_numbers();
    const std::string_view word = parse_first ? line : line.substr(0, line.find_first_of(" \t"));
    if (gaps > vector.size()) {
      const std::string_view last = pop_field(line);
      if (last.find('.') != std::string_view::npos && number_in<double>(last)) {
        refuse(fmt::format("{} numbers rather than {}", gaps, vector.size()));
      }
    }
    if (word.empty() || !wanted(word)) continue;
    if (!parse_first) parse_numbers();
    take(word, vector);
  }
  if (vector.empty()) cursor.fail(fmt::format("is empty; {}", kExpected));
  return vector.size();
}

}  // namespace

size_t read_word_vectors(const std::filesystem::path& path, const Wanted& wanted, const Take& take,
                         std::span<const std::string_view> vocabulary) {
  Cursor cursor(path);
  if (is_fasttext_model(cursor)) return read_fasttext_model(cursor, wanted, take, vocabulary);
  if (cursor.peek(records::kByteOrderMark.size()) == records::kByteOrderMark)
    cursor.bytes(records::kByteOrderMark.size());
  const std::optional<Shape> shape = read_shape(cursor);
  if (!shape) return read_text(cursor, 0, wanted, take);
  if (spells_its_numbers(cursor, shape->dimensions)) return read_text(cursor, shape->dimensions, wanted, take);
  read_binary(cursor, *shape, wanted, take);
  return shape->dimensions;
}

}  // namespace seemly::vectors
