#ifndef SEEMLY_BASELINES_WORD_LIST_H_
#define SEEMLY_BASELINES_WORD_LIST_H_

#include <filesystem>
#include <string>
#include <vector>

namespace seemly::baselines {

// The entries of a file that has one a line, or of a table's first column. Throws Error if there are none.
std::vector<std::string> read_word_list(const std::filesystem::path& path);

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_WORD_LIST_H_
