// The JSON header of a model file: safetensors' table of tensors, with Seemly's facts in its metadata.
#ifndef SEEMLY_MODEL_HEADER_H_
#define SEEMLY_MODEL_HEADER_H_

#include <string>
#include <string_view>
#include <vector>

#include "model/info.h"

namespace seemly::model {

struct Header {
  struct Entry {
    std::string name;
    std::string_view type;
    std::vector<size_t> shape;
    size_t begin = 0;  // Bytes from the end of the header.
    size_t end = 0;
  };

  Info info;
  std::vector<Entry> entries;  // By position.
  std::string checksum;

  size_t data_size() const { return entries.empty() ? 0 : entries.back().end; }
};

// Bytes for each element of a safetensors type that models use.
size_t element_size(std::string_view type);

std::string write_header(const Header& header);

// Throws Error with the rest of a sentence about the file, such as "is not a Seemly model".
Header read_header(std::string_view json);

}  // namespace seemly::model

#endif  // SEEMLY_MODEL_HEADER_H_
