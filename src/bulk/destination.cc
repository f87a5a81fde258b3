#include "bulk/destination.h"

#include <vector>

namespace seemly::bulk {
namespace {

// An empty file must not decide a table's columns for those after it.
bool settles(const records::Layout& layout, const records::Form& form) {
  return !layout.columns.empty() || !is_table(form.format) || form.single_input;
}

}  // namespace

records::Form SharedForm::form_for(const records::Layout& layout, records::Format format) {
  if (settled_) return *settled_;
  records::Form form(layout, format, single_input_);
  if (settles(layout, form)) settled_ = form;
  return form;
}

Destination::Destination(const std::filesystem::path& path) {
  if (!path.empty()) output_.emplace(path);
}

void Destination::begin(const records::Layout& layout, const records::Form& form, std::string_view head,
                        std::string_view encoding) {
  if (begun_) return;
  form_ = form;
  begun_ = settles(layout, form);
  if (!begun_) return;
  if (form.like_input && layout.byte_order_mark) send(records::kByteOrderMark, encoding);
  send(head, encoding);
}

void Destination::write(std::string_view records, std::string_view encoding) {
  if (records.empty()) return;
  if (form_->format == records::Format::kJson && !has_records_) records.remove_prefix(1);
  has_records_ = true;
  send(records, encoding);
}

void Destination::commit(std::string_view wrapper_end) {
  if (form_->format == records::Format::kJson) {
    send(form_->line_end + "]", {});
    send(form_->single_input && !wrapper_end.empty() ? wrapper_end : std::string_view(form_->line_end), {});
  }
  if (output_) output_->commit();
}

void Destination::send(std::string_view text, std::string_view encoding) {
  if (output_) output_->write(text, form_->like_input && form_->single_input ? encoding : std::string_view());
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
