#ifndef SEEMLY_BULK_DESTINATION_H_
#define SEEMLY_BULK_DESTINATION_H_

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "records/output.h"
#include "records/writer.h"

namespace seemly::bulk {

// Gives the files that go into one output their form: that of the first one that has any columns.
class SharedForm {
 public:
  // An output keeps its input's encoding only if it has just one.
  explicit SharedForm(bool single_input) : single_input_(single_input) {}

  records::Form form_for(const records::Layout& layout, records::Format format);

 private:
  bool single_input_;
  std::optional<records::Form> settled_;
};

// An output of records.
class Destination {
 public:
  // An empty path takes nothing.
  explicit Destination(const std::filesystem::path& path);

  // For each input in turn. Writes the head, unless an earlier input has.
  void begin(const records::Layout& layout, const records::Form& form, std::string_view head,
             std::string_view encoding);
  void write(std::string_view records, std::string_view encoding);

  // `wrapper_end` is that of the last input: see records::Layout::wrapper.
  void commit(std::string_view wrapper_end);

 private:
  void send(std::string_view text, std::string_view encoding);

  std::optional<records::Output> output_;
  std::optional<records::Form> form_;
  bool begun_ = false;
  bool has_records_ = false;
};

// Malformed records, each as its file had it. The file is whole after every save(), so it outlasts a run that stops
// between two shards.
class Rejects {
 public:
  // With `resumed`, what the file holds is kept.
  Rejects(std::filesystem::path path, bool resumed);

  void add(std::string_view record);
  void save();

 private:
  void open();

  std::filesystem::path path_;
  bool saved_;
  std::optional<records::Output> draft_;
};

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_DESTINATION_H_
