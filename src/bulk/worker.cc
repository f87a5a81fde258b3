#include "bulk/worker.h"

#include <algorithm>

#include "records/spelling.h"
#include "seemly/error.h"

namespace seemly::bulk {
namespace {

constexpr size_t kMostTexts = 256;
constexpr size_t kMostValues = 16384;  // Fewer texts go in a batch when a wide table is converted.

}  // namespace

Worker::Worker(const Classifier& classifier, const Action& action, const records::Layout& layout, bool sets_aside)
    : classifier_(classifier),
      action_(action),
      sets_aside_(sets_aside),
      reader_(layout, action.fields(), action.closed()),
      batch_size_(std::clamp<size_t>(kMostValues / reader_.size(), 1, kMostTexts)),
      values_(batch_size_ * reader_.size()) {}

void Worker::process() {
  product.output.clear();
  product.output.reserve(block.bytes.size());  // Growing would copy a long record.
  product.dropped.clear();
  product.summary = {.rows = block.records.size()};
  malformed.clear();
  for (const records::Record& record : block.records) {
    if (!add_to_batch(record) && !sets_aside_) break;
    if (texts_.size() == batch_size_) finish_batch();
    if (!malformed.empty() && !sets_aside_) break;
  }
  finish_batch();
  std::ranges::sort(malformed, {}, &Malformed::record);
  product.summary.rejected = malformed.size();
  reader_.release();
}

bool Worker::add_to_batch(const records::Record& record) {
  records::Value* const values = &values_[texts_.size() * reader_.size()];
  const bool well_formed = reader_.read(block, record, values);
  if (!well_formed || values[0].kind == records::Value::Kind::kContainer) {
    malformed.push_back({&record, well_formed ? std::string(records::kTextIsContainer) : reader_.fault()});
    return false;
  }
  records_.push_back(&record);
  texts_.push_back(records::trim_end(values[0].text).empty() ? std::string_view() : values[0].text);
  return true;
}

void Worker::finish_batch() {
  if (texts_.empty()) return;
  classifier_.classify(texts_, results_, action_.detail());
  Summary& summary = product.summary;
  for (size_t at = 0; at < texts_.size(); ++at) {
    const Item item{block, *records_[at], &values_[at * reader_.size()], results_[at], !texts_[at].empty()};
    const size_t written = product.output.size();
    try {
      action_.apply(item, product);
    } catch (const Error& refusal) {  // The record cannot be changed as the action asks.
      product.output.resize(written);
      malformed.push_back({records_[at], refusal.what()});
      if (sets_aside_) continue;
      break;
    }
    summary.without_text += item.has_text ? 0 : 1;
    summary.flagged += item.has_text && item.result.flagged == true ? 1 : 0;
    summary.unfamiliar += item.has_text && item.result.unfamiliar ? 1 : 0;
  }
  records_.clear();
  texts_.clear();
}

}  // namespace seemly::bulk
