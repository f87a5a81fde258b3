#ifndef SEEMLY_MODEL_MODEL_FILE_H_
#define SEEMLY_MODEL_MODEL_FILE_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/info.h"
#include "model/tensor.h"

namespace seemly::model {

inline constexpr int kFormatVersion = 1;

// A model of any system, as the bytes of one safetensors file. Immutable; copies share the bytes.
// Files are read, not mapped: a mapped file that is overwritten in place would crash a running server.
class ModelFile {
 public:
  // Copies the tensors.
  ModelFile(const Info& info, const Tensors& tensors);

  // Throws Error for a missing, foreign, truncated, damaged or newer file. Only the header is read until the
  // file has shown itself to be a whole model.
  static ModelFile open(const std::filesystem::path& path);

  // Views bytes that are part of the program, aligned to 8. Their checksum is left to the tests.
  static ModelFile embedded(std::string_view bytes);

  // Writes atomically: the path holds either what it did before or the whole model.
  void save(const std::filesystem::path& path) const;

  const Info& info() const { return info_; }
  const Tensors& tensors() const { return tensors_; }
  const std::string& checksum() const { return checksum_; }
  std::string_view bytes() const { return bytes_; }

  // The same tensors under other thresholds or notes.
  ModelFile with_info(const Info& info) const { return {info, tensors_}; }

  // Throws Error unless the tensor exists with this type and, when given, this number of elements.
  template <typename T>
  std::span<const T> values(std::string_view name, std::optional<size_t> count = std::nullopt) const {
    const std::string_view data = tensor_bytes(name, kTypeName<T>, count);
    return {reinterpret_cast<const T*>(data.data()), data.size() / sizeof(T)};
  }
  std::string_view text(std::string_view name) const { return tensor_bytes(name, kTypeName<char>, std::nullopt); }

 private:
  explicit ModelFile(std::string_view bytes, std::shared_ptr<const std::string> storage);
  explicit ModelFile(const std::shared_ptr<const std::string>& storage) : ModelFile(*storage, storage) {}
  std::string_view tensor_bytes(std::string_view name, std::string_view type, std::optional<size_t> count) const;

  std::shared_ptr<const std::string> storage_;
  std::string_view bytes_;
  Info info_;
  Tensors tensors_;
  std::string checksum_;
};

}  // namespace seemly::model

#endif  // SEEMLY_MODEL_MODEL_FILE_H_
