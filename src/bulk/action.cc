#include "bulk/action.h"

#include <algorithm>

#include "bulk/offenseval.h"
#include "bulk/result_format.h"
#include "records/spelling.h"
#include "records/table.h"

namespace seemly::bulk {
namespace {

using records::Field;
using records::Form;
using records::Format;
using records::Layout;
using records::RecordWriter;

constexpr std::string_view kResultKey = "seemly";
constexpr const char* kCannotCutTurns =
    "--drop-sentences cannot cut into a conversation; --max-share drops those that are mostly abuse";

class WritingAction : public Action {
 public:
  const std::vector<Field>& fields() const override { return writer_.fields(); }
  bool closed() const override { return writer_.closed(); }
  std::string head(bool /*dropped*/) const override { return writer_.head(); }

 protected:
  explicit WritingAction(RecordWriter writer) : writer_(std::move(writer)) {}

  void write(const Item& item, std::optional<std::string_view> new_text, std::string_view added,
             std::string& out) const {
    writer_.write(item.block, item.record, item.values, new_text, added, out);
  }

 private:
  RecordWriter writer_;
};

class Classifying final : public WritingAction {
 public:
  Classifying(const Layout& layout, const Field& text, const Form& form, ResultFormat format)
      : WritingAction({layout, text, form, addition(layout, format)}), form_(form), format_(std::move(format)) {}

  Detail detail() const override { return format_.detail(); }

  void apply(const Item& item, Product& product) const override {
    const Result* result = item.has_text ? &item.result : nullptr;
    product.scratch.clear();
    if (is_table(form_.format)) {
      format_.append_cells(item.text(), result, form_.dialect, product.scratch);
    } else {
      format_.append_json(item.text(), result, product.scratch);
    }
    write(item, std::nullopt, product.scratch, product.output);
  }

 private:
  static records::Addition addition(const Layout& layout, const ResultFormat& format) {
    records::Addition added{std::string(kResultKey), format.columns(), layout.format == Format::kLines};
    for (std::string& column : added.columns) column.insert(0, added.alone ? "" : added.key + "_");
    return added;
  }

  const Form& form_;
  ResultFormat format_;
};

// The shared task's lines of id and label. A record without an id has its line's number.
class Submitting final : public Action {
 public:
  Submitting(const Layout& layout, const Field& text, const OffensEvalLevel& level)
      : fields_{text}, from_table_(is_table(layout.format)), level_(level) {
    if (const std::optional<Field> id = records::find_id_column(layout, text)) fields_.push_back(*id);
  }

  const std::vector<Field>& fields() const override { return fields_; }
  bool closed() const override { return false; }
  Detail detail() const override { return {}; }
  std::string head(bool /*dropped*/) const override { return {}; }

  void apply(const Item& item, Product& product) const override {
    if (fields_.size() == 1) {
      product.output += std::to_string(item.record.line);
    } else if (from_table_ || item.values[1].kind == records::Value::Kind::kLiteral) {
      records::append_cell(item.values[1].text, {}, product.output);
    } else {
      records::append_inert_cell(item.values[1].text, {}, product.output);
    }
    product.output.append(1, ',').append(level_.label(item.result)) += '\n';
  }

 private:
  std::vector<Field> fields_;
  bool from_table_;
  OffensEvalLevel level_;
};

class Filtering final : public WritingAction {
 public:
  Filtering(const Layout& layout, const Field& text, const Form& form, const Form& dropped_form, const Filter& filter)
      : WritingAction({layout, text, form}),
        dropped_writer_(layout, text, dropped_form),
        filter_(filter),
        fields_(WritingAction::fields()) {
    if (!filter.dropped.empty())
      fields_.insert(fields_.end(), dropped_writer_.fields().begin(), dropped_writer_.fields().end());
  }

  const std::vector<Field>& fields() const override { return fields_; }
  bool closed() const override { return WritingAction::closed() || dropped_writer_.closed(); }
  Detail detail() const override { return {.sentences = filter_.max_share || filter_.drop_sentences}; }
  std::string head(bool dropped) const override {
    return dropped ? dropped_writer_.head() : WritingAction::head(false);
  }

  void apply(const Item& item, Product& product) const override {
    const Result& result = item.result;
    if ((item.has_text && offends(result)) != filter_.keep_flagged) {
      ++product.summary.dropped;
      if (filter_.dropped.empty()) return;
      const records::Value* values = item.values + WritingAction::fields().size();
      dropped_writer_.write(item.block, item.record, values, std::nullopt, {}, product.dropped);
    } else if (filter_.drop_sentences && std::ranges::any_of(result.sentences, &Sentence::flagged)) {
      if (item.values[0].kind == records::Value::Kind::kTurns) throw Error(kCannotCutTurns);
      ++product.summary.shortened;
      write(item, without_flagged_sentences(item.text(), result.sentences), {}, product.output);
    } else {
      write(item, std::nullopt, {}, product.output);
    }
  }

 private:
  bool offends(const Result& result) const {
    if (filter_.max_share && result.flagged_share > *filter_.max_share) return true;
    if (filter_.drop_sentences)
      return !result.sentences.empty() && std::ranges::all_of(result.sentences, &Sentence::flagged);
    return !filter_.max_share && result.flagged == true;
  }

  RecordWriter dropped_writer_;
  const Filter& filter_;
  std::vector<Field> fields_;
};

class Censoring final : public WritingAction {
 public:
  Censoring(const Layout& layout, const Field& text, const Form& form, const Mask& mask)
      : WritingAction({layout, text, form}), mask_(mask) {}

  Detail detail() const override { return {.spans = true}; }

  void apply(const Item& item, Product& product) const override {
    if (item.result.spans.empty()) return write(item, std::nullopt, {}, product.output);
    write(item, censor(item.text(), item.result.spans, mask_), {}, product.output);
  }

 private:
  const Mask& mask_;
};

void check(const Filter& filter) {
  if (filter.max_share && !(*filter.max_share >= 0 && *filter.max_share <= 1)) {
    throw UsageError("--max-share must be from 0 to 1, such as 0.2");
  }
  if (filter.drop_sentences && filter.keep_flagged) {
    throw UsageError("--drop-sentences keeps what is clean, so it cannot go with --keep flagged");
  }
}

void check(const Mask& mask) {
  if ((mask.character + mask.replacement).find_first_of("\r\n") != std::string::npos) {
    throw UsageError("a mask with a line break would make two records of one; choose another");
  }
}

OffensEvalLevel level_of(const Classifier& classifier, const Classify& classify) {
  return {classifier, classify.task.empty() ? "a" : classify.task};
}

}  // namespace

std::unique_ptr<Action> make_action(const Classifier& classifier, const Job& job, const Layout& layout,
                                    const Form& form, const Form& dropped_form) {
  const Field text = records::require_text_column(layout, job.read.column);
  if (const auto* filter = std::get_if<Filter>(&job.action)) {
    if (filter->drop_sentences && !layout.columns.empty() && layout.columns[text.index].container)
      throw UsageError(kCannotCutTurns);
    return std::make_unique<Filtering>(layout, text, form, dropped_form, *filter);
  }
  if (const auto* censor = std::get_if<Censor>(&job.action)) {
    return std::make_unique<Censoring>(layout, text, form, censor->mask);
  }
  const auto& classify = std::get<Classify>(job.action);
  if (job.to == "offenseval") return std::make_unique<Submitting>(layout, text, level_of(classifier, classify));

  std::vector<std::string> fields = classify.fields;
  if (fields.empty() && is_table(form.format)) {
    fields = {"flagged", "target", "unfamiliar", "scores"};
    if (classify.has_policy) fields.emplace_back("blocked");
    if (layout.format == Format::kLines) fields.insert(fields.begin(), "text");  // Scores alone make a poor sheet.
  }
  return std::make_unique<Classifying>(layout, text, form,
                                       ResultFormat(classifier.score_names(), classify.detail, fields));
}

void check_action(const Classifier& classifier, const Job& job) {
  if (const auto* filter = std::get_if<Filter>(&job.action)) check(*filter);
  if (const auto* censor = std::get_if<Censor>(&job.action)) check(censor->mask);
  const auto* classify = std::get_if<Classify>(&job.action);
  if (classify == nullptr) {
    if (job.to == "offenseval") throw UsageError("only classify can write --to offenseval");
    if (!gives_verdicts(classifier)) throw UsageError("no score of this model and policy can flag a text");
  } else if (job.to == "offenseval") {
    level_of(classifier, *classify);
  } else if (!classify->task.empty()) {
    throw UsageError("--task goes with --to offenseval");
  } else {
    const ResultFormat checked(classifier.score_names(), classify->detail, classify->fields);
  }
}

std::string without_flagged_sentences(std::string_view text, const std::vector<Sentence>& sentences) {
  std::string kept;
  std::string_view gap;
  size_t end = 0;
  bool follows_kept = true;
  for (const Sentence& sentence : sentences) {
    const std::string_view before = text.substr(end, sentence.begin - end);
    if (follows_kept || std::ranges::count(before, '\n') > std::ranges::count(gap, '\n')) gap = before;
    end = sentence.end;
    if (!sentence.flagged) {
      if (follows_kept || !kept.empty()) kept += gap;
      kept += text.substr(sentence.begin, sentence.end - sentence.begin);
    }
    follows_kept = !sentence.flagged;
  }
  return kept.append(text.substr(end));
}

}  // namespace seemly::bulk
