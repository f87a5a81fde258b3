// Stored decisions in the forms that other parts read.
#ifndef SEEMLY_FEEDBACK_ENTRIES_H_
#define SEEMLY_FEEDBACK_ENTRIES_H_

#include <filesystem>
#include <string>

#include "dataset/dataset.h"
#include "feedback/store.h"

namespace seemly::feedback {

// One JSON object: id, created, text and labels.
void append_json(const Entry& entry, std::string& out);

// An example for each distinct text. Of two decisions on the same text and score, the later holds.
dataset::Dataset load(const std::filesystem::path& path);

}  // namespace seemly::feedback

#endif  // SEEMLY_FEEDBACK_ENTRIES_H_
