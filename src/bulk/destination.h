#ifndef SEEMLY_BULK_DESTINATION_H_
#define SEEMLY_BULK_DESTINATION_H_

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "records/output.h"
#include "records/writer.h"

namespace seemly::bulk {

// An output of records. It takes its form from the first input that has any columns.
class Destination {
 public:
  // An empty path takes nothing. An output keeps its input's encoding only if it has just one.
  Destination(const std::filesystem::path& path, bool single_input);

  const records::Form& form_for(const records::Layout& layout, records::Format format);

  // Writes the head, unless an earlier file has.
  void begin(const records::Layout& layout, std::string_view head, std::string_view encoding);
  void write(std::string_view records, std::string_view encoding);
  void commit();

 private:
  void send(std::string_view text, std::string_view encoding);

  std::optional<records::Output> output_;
  std::optional<records::Form> form_;
  bool single_input_;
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
