#include "arrow_input.h"

#include <cstring>
#include <string>
#include <utility>

#include "seemly/error.h"

namespace seemly::binding {
namespace {

// Gives the text in a row that is not null. The row counts from the start of the buffers.
using TextAt = std::string_view (*)(const ArrowArray&, int64_t row);
using IndexAt = int64_t (*)(const ArrowArray&, int64_t row);

template <typename Struct>
Owned<Struct> take_over(Struct& lent) {
  if (lent.release == nullptr) throw UsageError("the Arrow column has already been read");
  Owned<Struct> owned(new Struct(lent));
  lent.release = nullptr;
  return owned;
}

bool is_valid(const ArrowArray& array, int64_t row) {
  if (array.null_count == array.length) return false;
  const auto* bits = static_cast<const uint8_t*>(array.buffers[0]);
  return bits == nullptr || (bits[row / 8] >> (row % 8) & 1) != 0;
}

// Arrow only recommends that buffers be aligned.
template <typename T>
T element(const ArrowArray& array, int64_t row) {
  T value;
  std::memcpy(&value, static_cast<const char*>(array.buffers[1]) + row * sizeof(T), sizeof(T));
  return value;
}

template <typename Offset>
std::string_view text_between_offsets(const ArrowArray& array, int64_t row) {
  const auto begin = element<Offset>(array, row);
  const auto end = element<Offset>(array, row + 1);
  if (begin == end) return "";  // The buffer may be absent.
  return {static_cast<const char*>(array.buffers[2]) + begin, static_cast<size_t>(end - begin)};
}

std::string_view text_of_view(const ArrowArray& array, int64_t row) {
  struct View {
    uint32_t size, prefix, buffer, offset;
  };
  constexpr size_t kLongestInline = sizeof(View) - sizeof(View::size);
  const auto view = element<View>(array, row);
  if (view.size > kLongestInline) {
    return {static_cast<const char*>(array.buffers[2 + view.buffer]) + view.offset, view.size};
  }
  return {static_cast<const char*>(array.buffers[1]) + row * sizeof(View) + sizeof(View::size), view.size};
}

TextAt text_reader(std::string_view format) {
  if (format == "u") return text_between_offsets<int32_t>;
  if (format == "U") return text_between_offsets<int64_t>;
  return format == "vu" ? text_of_view : nullptr;
}

template <typename Index>
int64_t index_at(const ArrowArray& array, int64_t row) {
  return static_cast<int64_t>(element<Index>(array, row));
}

IndexAt index_reader(std::string_view format) {
  constexpr std::string_view kFormats = "cCsSiIlL";
  constexpr IndexAt kReaders[] = {index_at<int8_t>,  index_at<uint8_t>,  index_at<int16_t>, index_at<uint16_t>,
                                  index_at<int32_t>, index_at<uint32_t>, index_at<int64_t>, index_at<uint64_t>};
  const size_t place = kFormats.find(format);
  if (format.size() != 1 || place == std::string_view::npos) throw WrongType("a dictionary's indices must be integers");
  return kReaders[place];
}

[[noreturn]] void refuse(std::string_view format) {
  if (format == "+s") throw WrongType("expected one column of strings, not a table: pass table[\"text\"] or the like");
  if (format == "z" || format == "Z" || format == "vz") {
    throw WrongType("expected a column of strings, not of bytes: cast it to strings first");
  }
  throw WrongType("expected a column of strings, not one of the Arrow format '" + std::string(format) + "'");
}

void append_texts(const ArrowSchema& schema, const ArrowArray& chunk, Table<std::string_view>& texts) {
  // A column with nothing in it is often given some other type.
  if (chunk.null_count == chunk.length || std::string_view(schema.format) == "n") {
    texts.insert(texts.end(), chunk.length, std::string_view());
    return;
  }
  const bool indexed = schema.dictionary != nullptr;
  const char* const format = indexed ? schema.dictionary->format : schema.format;
  const TextAt text_at = text_reader(format);
  if (text_at == nullptr) refuse(format);
  const IndexAt index = indexed ? index_reader(schema.format) : nullptr;

  const auto text_in = [&](int64_t row) -> std::string_view {
    if (!is_valid(chunk, row)) return {};
    if (!indexed) return text_at(chunk, row);
    const ArrowArray& words = *chunk.dictionary;
    const int64_t entry = index(chunk, row);
    if (entry < 0 || entry >= words.length) throw Error("the Arrow column has an index outside its dictionary");
    return is_valid(words, words.offset + entry) ? text_at(words, words.offset + entry) : std::string_view();
  };
  for (int64_t row = chunk.offset; row < chunk.offset + chunk.length; ++row) texts.push_back(text_in(row));
}

}  // namespace

ArrowColumn::ArrowColumn(ArrowSchema& schema, ArrowArray& array) : schema_(take_over(schema)) {
  chunks_.push_back(take_over(array));
}

ArrowColumn::ArrowColumn(ArrowArrayStream& stream) : schema_(new ArrowSchema{}) {
  const Owned<ArrowArrayStream> owned = take_over(stream);
  const auto check = [&](int status) {
    if (status == 0) return;
    const char* const cause = owned->get_last_error(owned.get());
    throw Error(std::string("the Arrow column cannot be read: ") + (cause != nullptr ? cause : std::strerror(status)));
  };
  check(owned->get_schema(owned.get(), schema_.get()));
  if (std::string_view(schema_->format) == "+s") refuse(schema_->format);  // Before a reader's batches are used up.
  while (true) {
    Owned<ArrowArray> chunk(new ArrowArray{});
    check(owned->get_next(owned.get(), chunk.get()));
    if (chunk->release == nullptr) return;
    chunks_.push_back(std::move(chunk));
  }
}

Table<std::string_view> ArrowColumn::texts() const {
  size_t rows = 0;
  for (const Owned<ArrowArray>& chunk : chunks_) rows += chunk->length;
  Table<std::string_view> texts;
  texts.reserve(rows);
  for (const Owned<ArrowArray>& chunk : chunks_) append_texts(*schema_, *chunk, texts);
  return texts;
}

}  // namespace seemly::binding
