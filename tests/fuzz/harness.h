// What the fuzz targets share. A target treats seemly::Error as a fair answer, and any other exception as a finding.
#ifndef SEEMLY_TESTS_FUZZ_HARNESS_H_
#define SEEMLY_TESTS_FUZZ_HARNESS_H_

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "seemly/error.h"

namespace seemly::fuzz {

// Each target defines this.
void try_input(std::string_view input);

inline void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "broken rule: %s\n", rule);
  std::abort();
}

// Takes the input's first byte as a choice among `count`. Seeds write it as a digit.
inline size_t take_choice(std::string_view& input, size_t count) {
  if (input.empty()) return 0;
  const auto choice = static_cast<uint8_t>(input.front() - '0');
  input.remove_prefix(1);
  return choice % count;
}

// For the readers that want a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : descriptor_(memfd_create("input", MFD_CLOEXEC)) {
    require(std::cmp_equal(write(descriptor_, bytes.data(), bytes.size()), bytes.size()), "the input is written");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace seemly::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): a target is one source file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  seemly::fuzz::try_input({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

#endif  // SEEMLY_TESTS_FUZZ_HARNESS_H_
