#include "bulk/destination.h"

#include <vector>

namespace seemly::bulk {

Destination::Destination(const std::filesystem::path& path, bool single_input) : single_input_(single_input) {
  if (!path.empty()) output_.emplace(path);
}

const records::Form& Destination::form_for(const records::Layout& layout, records::Format format) {
  if (!begun_) form_.emplace(layout, format, single_input_);
  return *form_;
}

void Destination::begin(const records::Layout& layout, std::string_view head, std::string_view encoding) {
  if (begun_ || (layout.columns.empty() && is_table(form_->format) && !single_input_)) return;
  begun_ = true;
  if (form_->like_input && layout.byte_order_mark) send(records::kByteOrderMark, encoding);
  send(head, encoding);
}

void Destination::write(std::string_view records, std::string_view encoding) {
  if (records.empty()) return;
  if (form_->format == records::Format::kJson && !has_records_) records.remove_prefix(1);
  has_records_ = true;
  send(records, encoding);
}

void Destination::commit() {
  if (form_->format == records::Format::kJson) send(form_->line_end + "]" + form_->line_end, {});
  if (output_) output_->commit();
}

void Destination::send(std::string_view text, std::string_view encoding) {
  if (output_) output_->write(text, form_->like_input && single_input_ ? encoding : std::string_view());
}

Rejects::Rejects(std::filesystem::path path, bool resumed)
    : path_(std::move(path)), saved_(resumed && std::filesystem::exists(path_)) {
  if (!saved_) open();
}

void Rejects::open() {
  draft_.emplace(path_);
  if (!saved_ || !std::filesystem::is_regular_file(path_)) return;
  const std::unique_ptr<records::Source> earlier = records::unpack(std::make_unique<records::FileSource>(path_));
  std::vector<char> chunk(size_t{64} << 10);
  while (const size_t count = earlier->read(chunk.data(), chunk.size())) draft_->write({chunk.data(), count});
}

void Rejects::add(std::string_view record) {
  if (!draft_) open();
  draft_->write(std::string(record) + '\n');
}

void Rejects::save() {
  if (draft_) draft_->commit();
  draft_.reset();
  saved_ = true;
}

}  // namespace seemly::bulk
