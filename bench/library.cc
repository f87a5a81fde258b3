// library_bench CALL FILE: prints the seconds that libseemly takes over the file's lines, once they are in memory.
// CALL is one of many, one, c-many and c-one.
#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>

#include "seemly/classifier.h"
#include "seemly/seemly.h"

namespace {

constexpr size_t kBatch = 1000;
constexpr std::chrono::milliseconds kLeastTime(20);

double seconds_of(const std::function<void()>& pass) {
  using Clock = std::chrono::steady_clock;
  pass();  // A program that has been running has met the frequent words.
  const Clock::time_point start = Clock::now();
  size_t passes = 0;
  for (size_t more = 1; Clock::now() - start < kLeastTime || passes == 0; passes += more, more *= 2) {
    for (size_t i = 0; i < more; ++i) pass();
  }
  return std::chrono::duration<double>(Clock::now() - start).count() / static_cast<double>(passes);
}

void check(seemly_status status) {
  if (status != SEEMLY_OK) throw seemly::Error(seemly_last_error());
}

}  // namespace

int main(int argc, char** argv) try {
  std::ifstream file(argc == 3 ? argv[2] : "");
  if (!file) throw seemly::Error("usage: library_bench CALL FILE");
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  const std::vector<std::string_view> texts(lines.begin(), lines.end());
  std::vector<const char*> starts;
  std::vector<size_t> sizes;
  for (const std::string& line : lines) {
    starts.push_back(line.data());
    sizes.push_back(line.size());
  }

  const seemly::Classifier classifier;
  std::vector<seemly::Result> results;
  seemly_classifier* handle = nullptr;
  seemly_result* block = nullptr;
  check(seemly_open(nullptr, nullptr, &handle));

  // Each judges `count` texts from `first` on.
  const std::map<std::string, std::function<void(size_t first, size_t count)>> calls = {
      {"many",
       [&](size_t first, size_t count) {
         classifier.classify({&texts[first], count}, results);
       }},
      {"one", [&](size_t first, size_t) { classifier.classify(texts[first]); }},
      {"c-many",
       [&](size_t first, size_t count) {
         check(seemly_classify_many(handle, &starts[first], &sizes[first], count, 0, &block));
         seemly_free(block);
       }},
      {"c-one", [&](size_t first, size_t) {
         check(seemly_classify(handle, starts[first], sizes[first], 0, &block));
         seemly_free(block);
       }}};
  const auto& call = calls.at(argv[1]);
  const size_t step = std::string_view(argv[1]).ends_with("many") ? kBatch : 1;
  std::cout << seconds_of([&] {
    for (size_t first = 0; first < texts.size(); first += step) call(first, std::min(step, texts.size() - first));
  }) << '\n';
  seemly_close(handle);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
