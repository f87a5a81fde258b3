#ifndef SEEMLY_BULK_ACTION_H_
#define SEEMLY_BULK_ACTION_H_

#include <memory>
#include <string>
#include <vector>

#include "bulk/job.h"
#include "records/writer.h"

namespace seemly::bulk {

// A record that has been read and scored.
struct Item {
  const records::Block& block;
  const records::Record& record;
  const records::Value* values;  // Of Action::fields().
  const Result& result;
  bool has_text;

  std::string_view text() const { return values[0].text; }
};

// What a block of records has become.
struct Product {
  std::string output;
  std::string dropped;
  Summary summary;
  std::string scratch;
};

// What a command does with each record of one file. Threads may share one.
class Action {
 public:
  virtual ~Action() = default;

  // The fields to read, the text first, and whether a record may have no others.
  virtual const std::vector<records::Field>& fields() const = 0;
  virtual bool closed() const = 0;
  virtual Detail detail() const = 0;

  // What comes before the first record of the output, or of the dropped records.
  virtual std::string head(bool dropped) const = 0;
  virtual void apply(const Item& item, Product& product) const = 0;
};

// The forms are those of the output and of the dropped records. All the arguments must outlive the action.
std::unique_ptr<Action> make_action(const Classifier& classifier, const Job& job, const records::Layout& layout,
                                    const records::Form& form, const records::Form& dropped_form);

// Throws UsageError if the job asks for what this model cannot give, whatever the input.
void check_action(const Classifier& classifier, const Job& job);

// The text less its flagged sentences. Of the gaps around them, the one with the most line breaks stays.
std::string without_flagged_sentences(std::string_view text, const std::vector<Sentence>& sentences);

}  // namespace seemly::bulk

#endif  // SEEMLY_BULK_ACTION_H_
