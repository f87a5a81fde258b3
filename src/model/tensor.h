#ifndef SEEMLY_MODEL_TENSOR_H_
#define SEEMLY_MODEL_TENSOR_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace seemly::model {

// Safetensors' name for an element type. Text is stored as `char`.
template <typename T>
inline constexpr std::string_view kTypeName = {};
template <>
inline constexpr std::string_view kTypeName<char> = "U8";
template <>
inline constexpr std::string_view kTypeName<int8_t> = "I8";
template <>
inline constexpr std::string_view kTypeName<int16_t> = "I16";
template <>
inline constexpr std::string_view kTypeName<int32_t> = "I32";
template <>
inline constexpr std::string_view kTypeName<float> = "F32";

// A view of an array in row-major order.
struct Tensor {
  std::string_view type;
  std::vector<size_t> shape;
  std::string_view bytes;

  // Views a vector, string or span. With `columns`, it is a matrix of that width.
  template <typename Range>
  static Tensor of(const Range& values, size_t columns = 0) {
    using Element = typename Range::value_type;
    static_assert(!kTypeName<Element>.empty());
    return {kTypeName<Element>,
            columns == 0 ? std::vector<size_t>{values.size()} : std::vector<size_t>{values.size() / columns, columns},
            {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Element)}};
  }
};

using Tensors = std::map<std::string, Tensor, std::less<>>;

}  // namespace seemly::model

#endif  // SEEMLY_MODEL_TENSOR_H_
