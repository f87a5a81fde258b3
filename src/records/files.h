#ifndef SEEMLY_RECORDS_FILES_H_
#define SEEMLY_RECORDS_FILES_H_

#include <filesystem>
#include <vector>

namespace seemly::records {

struct InputFile {
  std::filesystem::path path;
  std::filesystem::path relative;  // Below the folder that was named, or else just the file's name.
};

struct Inputs {
  std::vector<InputFile> files;
  std::vector<std::filesystem::path> passed_over;  // In the folders, but without the ending of a file of records.
};

// The files themselves and, in order of name, the files of records at any depth in the folders, leaving out hidden
// ones and those below `excluded` folders. No paths means standard input. Throws Error for a path that is not there.
Inputs list_inputs(const std::vector<std::filesystem::path>& paths,
                   const std::vector<std::filesystem::path>& excluded = {});

}  // namespace seemly::records

#endif  // SEEMLY_RECORDS_FILES_H_
