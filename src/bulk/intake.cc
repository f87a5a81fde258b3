#include "bulk/intake.h"

namespace seemly::bulk {

bool Intake::read(Slot& slot) {
  slot.first = !reader_;
  if (slot.first && shards_.empty()) return false;
  if (slot.first) open_next();
  if (slot.input != input_ || !slot.worker) {
    slot.worker = std::make_unique<Worker>(classifier_, *input_->action, input_->layout, !job_.rejects.empty());
    slot.input = input_;
  }
  slot.last = !reader_->next(slot.worker->block);
  bytes_read_ = bytes_of_closed_files_ + reader_->bytes_read();
  if (slot.last) {
    input_->wrapper_end = reader_->wrapper_end();
    bytes_of_closed_files_ = bytes_read_;
    reader_.reset();
  }
  return true;
}

bool Intake::ready() {
  constexpr int kQuietPipeMs = 2;
  if (reader_) return reader_->ready(kQuietPipeMs);
  std::error_code unreadable;
  return shards_.empty() || std::filesystem::is_regular_file(shards_[0].inputs[next_file_], unreadable);
}

void Intake::open_next() {
  const Shard& shard = shards_[0];
  if (next_file_ == 0) forms_ = dropped_forms_ = SharedForm(shard.inputs.size() == 1);
  const std::filesystem::path& path = shard.inputs[next_file_];
  next_file_ = (next_file_ + 1) % shard.inputs.size();
  if (next_file_ == 0) shards_ = shards_.subspan(1);

  const records::Layout& layout = reader_.emplace(path, job_.read).layout();
  const records::Form form = forms_->form_for(layout, output_format(job_, shard.output, path, layout.format));
  const records::Format dropped_format =
      shard.dropped.empty() ? form.format : output_format(job_, shard.dropped, path, layout.format);
  input_ = std::make_shared<Input>(
      Input{layout, form, dropped_forms_->form_for(layout, dropped_format), reader_->encoding(), next_file_ == 0});
  input_->action = make_action(classifier_, job_, input_->layout, input_->form, input_->dropped_form);
}

}  // namespace seemly::bulk
