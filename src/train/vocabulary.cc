#include "train/vocabulary.h"

#include <algorithm>
#include <cmath>

#include "text/tokenizer.h"
#include "train/corpus.h"

namespace seemly::train {
namespace {

constexpr uint32_t kFewestTexts = 2;
// A word with fewer texts than this is better read as the known words that it disguises or joins, if there are any.
constexpr uint32_t kEstablishedTexts = 10;
// A word is sensitive when its texts are offensive this far beyond the usual, towards always. It is judged as if
// it also had a few usual texts.
constexpr double kSensitiveExcess = 0.5;
constexpr double kImaginedTexts = 4;

bool is_number(std::string_view spelling) { return std::all_of(spelling.begin(), spelling.end(), text::is_digit); }

bool looks_disguised(std::string_view spelling) {
  if (spelling.find_first_not_of(spelling[0]) == std::string_view::npos) return false;  // "www", "zzz"
  for (size_t i = 0; i < spelling.size(); ++i) {
    if (text::is_digit(spelling[i]) || (i > 1 && spelling[i] == spelling[i - 1] && spelling[i] == spelling[i - 2]))
      return true;
  }
  return false;
}

}  // namespace

VocabularyBuilder::VocabularyBuilder(const dataset::Dataset& data, text::Disguises disguises) : disguises_(disguises) {
  double labelled = 0;
  tokenize_in_batches(data, text::Lexicon(), disguises, [&](size_t first, const text::Words& words) {
    for (size_t i = 0; i + 1 < words.text_starts.size(); ++i) {
      const float label = offensiveness(data.outputs, data.examples[first + i]);
      if (!std::isnan(label)) offensive_share_ += (label - offensive_share_) / ++labelled;
      for (const text::Word& word : words.of_text(i)) {
        Entry& entry = entry_for(words.unknown_spelling(word));
        if (entry.texts > 0 && entry.last_text == first + i) continue;
        entry.last_text = first + i;
        ++entry.texts;
        ++total_;
        entry.labelled_texts += std::isnan(label) ? 0 : 1;
        entry.offensive_texts += std::isnan(label) ? 0 : label;
      }
    }
  });
  if (disguises == text::Disguises::kUndo) entry_for(text::kNumberWord).texts += kEstablishedTexts;
}

VocabularyBuilder::Entry& VocabularyBuilder::entry_for(std::string_view spelling) {
  const auto [found, added] = places_.try_emplace(text::hash(spelling), entries_.size());
  if (added) entries_.push_back({std::string(spelling)});
  return entries_[found->second];
}

std::vector<std::string_view> VocabularyBuilder::counted_words() const {
  std::vector<std::string_view> words;
  for (const Entry& entry : entries_) {
    if (entry.texts > 0) words.push_back(entry.spelling);
  }
  return words;
}

bool VocabularyBuilder::counted(const std::string& spelling) const {
  const auto found = places_.find(text::hash(spelling));
  return found != places_.end() && entries_[found->second].texts > 0;
}

void VocabularyBuilder::add_pretrained(const std::string& spelling) {
  entry_for(spelling).pretrained_rank = ++pretrained_;
}

bool VocabularyBuilder::sensitive(const Entry& entry) const {
  const double share =
      (entry.offensive_texts + kImaginedTexts * offensive_share_) / (entry.labelled_texts + kImaginedTexts);
  return share > offensive_share_ + kSensitiveExcess * (1 - offensive_share_);
}

text::Lexicon VocabularyBuilder::lexicon_of(const std::vector<const Entry*>& entries, const text::Lexicon& kept) const {
  std::string words(kept.words());
  std::vector<int32_t> sensitive_ids = kept.sensitive_ids();
  for (size_t i = 0; i < entries.size(); ++i) {
    (words += entries[i]->spelling) += '\n';
    if (sensitive(*entries[i])) sensitive_ids.push_back(kept.size() + i);
  }
  return text::Lexicon(std::move(words), sensitive_ids);
}

text::Lexicon VocabularyBuilder::build(size_t most, const text::Lexicon& kept) const {
  const bool undo = disguises_ == text::Disguises::kUndo;
  std::vector<const Entry*> chosen;
  for (const Entry& entry : entries_) {
    const bool rare_number = undo && is_number(entry.spelling) && entry.texts < kEstablishedTexts;
    // A spelling at the limit may have been cut short.
    if ((entry.texts >= kFewestTexts || entry.pretrained_rank > 0) && !rare_number && !entry.spelling.empty() &&
        entry.spelling.size() < text::Words::kLongestSpelling && kept.find(entry.spelling) == text::Lexicon::kAbsent) {
      chosen.push_back(&entry);
    }
  }
  // The file's order is turned into a frequency by Zipf's law.
  const auto frequency = [&](const Entry* entry) {
    return entry->texts / std::max(total_, 1.0) +
           (entry->pretrained_rank > 0 ? 0.05 / (entry->pretrained_rank + 10) : 0);
  };
  std::stable_sort(chosen.begin(), chosen.end(), [&](auto* a, auto* b) { return frequency(a) > frequency(b); });

  if (undo) {
    const auto doubtful = [](const Entry* entry) {
      return !is_number(entry->spelling) &&
             (looks_disguised(entry->spelling) || (entry->texts < kEstablishedTexts && entry->pretrained_rank == 0));
    };
    std::vector<const Entry*> plain = chosen;
    std::erase_if(plain, doubtful);
    const text::Lexicon plain_words = lexicon_of(plain, kept);
    text::Tokenizer tokenizer;
    text::Words words;
    std::erase_if(chosen, [&](const Entry* entry) {
      if (!doubtful(entry)) return false;
      const std::string_view spelling = entry->spelling;
      tokenizer.tokenize(plain_words, disguises_, {&spelling, 1}, words);
      if (words.all.empty() || !words.all[0].known()) return false;
      return entry->texts < kEstablishedTexts ||
             (words.all.size() == 1 && words.all[0].match == text::Match::kRespelt &&
              plain_words.sought(words.all[0].id));
    });
  }
  chosen.resize(std::min(chosen.size(), most - std::min<size_t>(most, kept.size())));
  return lexicon_of(chosen, kept);
}

}  // namespace seemly::train
