// Input: a model file's header, a zero byte, and its tensors. Lengths and the checksum are put right here, so that
// changes reach the code of each system. An input without a zero byte after a brace is opened as it is.
#include <fmt/core.h>
#include <xxhash.h>

#include "classify/any_scorer.h"
#include "fuzz/result_rules.h"
#include "model/header.h"
#include "systems/load.h"

namespace seemly::fuzz {
namespace {

constexpr size_t kMostData = 256 << 10;

size_t header_size(std::string_view input) { return input.find(std::string_view("}\0", 2)) + 1; }

std::string sealed(std::string_view input) {
  const size_t split = header_size(input);
  if (split == 0) return std::string(input);
  std::string header(input.substr(0, split));
  header.resize((header.size() + 7) / 8 * 8, ' ');
  std::string data(input.substr(split + 1));
  data.resize(std::min(model::read_header(header).data_size(), kMostData));
  const uint64_t size = header.size();
  std::string bytes = std::string(reinterpret_cast<const char*>(&size), sizeof size) + header + data;

  constexpr std::string_view kKey = R"("checksum":")";
  const size_t key = bytes.find(kKey);
  const size_t digits = key + kKey.size();
  if (key == std::string::npos || digits + 16 > bytes.size()) return bytes;
  const uint64_t seed = XXH3_64bits(bytes.data(), digits);
  const uint64_t checksum = XXH3_64bits_withSeed(&bytes[digits + 16], bytes.size() - digits - 16, seed);
  return bytes.replace(digits, 16, fmt::format("{:016x}", checksum));
}

}  // namespace

void try_input(std::string_view input) {
  std::vector<Classifier> classifiers;
  std::string own_words;
  try {
    const model::ModelFile file = model::ModelFile::open(MemoryFile(sealed(input)).path());
    const std::shared_ptr<const Scorer> scorer = systems::make_scorer(file);
    if (file.tensors().contains("words")) own_words = file.text("words").substr(0, 200);
    classifiers = {classifier_of(scorer)};
    classifiers.push_back(classifier_of(scorer, Policy{{}, {"damn"}, {"buy gold"}}));
  } catch (const Error&) {
    if (classifiers.empty()) return;
  }
  for (const std::string_view text : {"", "You are not a stuuupid 1d10t, Anna. They're s i l l y geese 🙂"}) {
    checked_result(classifiers.front(), text);
  }
  checked_result(classifiers.front(), own_words, /*sentences=*/false);
  checked_result(classifiers.back(), "damn, buy g0ld you fool", /*sentences=*/false);
}

}  // namespace seemly::fuzz

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t room);

// Few changes to a header leave it valid, so most are kept to the tensors.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t room, unsigned seed) {
  const size_t data = seemly::fuzz::header_size({reinterpret_cast<const char*>(bytes), size}) + 1;
  if (seed % 4 == 0 || data == 1 || data == size) return LLVMFuzzerMutate(bytes, size, room);
  LLVMFuzzerMutate(bytes + data, size - data, size - data);
  return size;
}
