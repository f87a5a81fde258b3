#include "baselines/rules.h"

#include <algorithm>
#include <bitset>
#include <cstring>

#include "base/random.h"
#include "baselines/rule_lists.h"
#include "baselines/rule_scorer.h"
#include "text/characters.h"

namespace seemly::baselines {
namespace {

constexpr size_t kNo = 0;
constexpr size_t kYes = 1;

bool opens_sentence(std::string_view text, WordRun words, size_t place) {
  if (place == 0) return true;
  const uint32_t gap = std::min(words[place - 1].end, words[place].begin);
  return text.substr(gap, words[place].begin - gap).find_first_of(".!?\n") != std::string_view::npos;
}

// Decides the random labels, so stored models depend on it. text::hash is free to change.
uint64_t stored_hash(std::string_view text) {
  constexpr uint64_t kSalt = 0xD6E8FEB86659FD93;
  for (uint64_t earlier = 0;; earlier = text::mix(earlier, text::kGoldenRatio)) {
    uint64_t halves[2] = {};
    const size_t size = text.copy(reinterpret_cast<char*>(halves), sizeof halves);
    text.remove_prefix(size);
    earlier ^= text::mix(text::mix(halves[0] ^ kSalt, text::kGoldenRatio) ^ halves[1], kSalt + 2 * size);
    if (text.empty()) return earlier;
  }
}

// rules-a1.
class ExpressionRules : public RuleScorer {
 public:
  explicit ExpressionRules(model::ModelFile model)
      : RuleScorer(std::move(model), 1), seed_(file().info().whole_setting("seed")), partial_(lexicon().size()) {
    for (uint32_t id = 0; id < lexicon().size(); ++id) {
      const std::string_view spelling = lexicon().word(id);
      if (!offensive_.has_word(id) || spelling.size() < kShortestPart) continue;
      beginnings_[end_hash(spelling.data())] = endings_[end_hash(&spelling[spelling.size() - kShortestPart])] = true;
    }
    for (uint32_t id = 0; id < lexicon().size(); ++id) partial_[id] = matches_in_part(lexicon().word(id)) ? 1 : 0;
  }

 private:
  static constexpr size_t kShortestPart = 4;
  static constexpr size_t kNegationReach = 3;
  static constexpr int kHashBits = 15;

  static size_t end_hash(const char* letters) {
    uint32_t bytes = 0;
    std::memcpy(&bytes, letters, kShortestPart);
    return bytes * 0x9E3779B1 >> (32 - kHashBits);
  }

  Decision decide(std::string_view text, WordRun words, const text::Words& batch) const override {
    WordRun negated;
    for (size_t place = 0; place < words.size(); ++place) {
      const text::Word& word = words[place];
      const size_t exact = offensive_.match(words.subspan(place));
      if (exact == 0 && !(word.known() ? partial_[word.id] != 0 : matches_in_part(batch.unknown_spelling(word))))
        continue;
      const size_t size = std::max<size_t>(exact, 1);
      const size_t reach = distance_to_negation(text, words, place);
      if (reach == 0) {
        return {kYes, exact > 0 ? "offensive expression" : "partial match of an offensive word",
                words.subspan(place, size)};
      }
      negated = words.subspan(place - reach, reach + size);
    }
    if (!negated.empty()) return {kNo, "offensive expression used only with a negation", negated};
    if (const WordRun found = harmless_.find(words); !found.empty()) return {kNo, "non-offensive expression", found};
    return {Random(seed_ ^ stored_hash(text)).below(2), "no rule applies, so the label is random"};
  }

  // Whether an offensive word begins or ends this one.
  bool matches_in_part(std::string_view spelling) const {
    if (spelling.size() <= kShortestPart) return false;
    const bool may_begin = beginnings_[end_hash(spelling.data())];
    const bool may_end = endings_[end_hash(&spelling[spelling.size() - kShortestPart])];
    for (size_t size = kShortestPart; size < spelling.size() && (may_begin || may_end); ++size) {
      if (may_begin && offensive_.has_word(lexicon().find(spelling.substr(0, size)))) return true;
      if (may_end && offensive_.has_word(lexicon().find(spelling.substr(spelling.size() - size)))) return true;
    }
    return false;
  }

  // 0 for none.
  size_t distance_to_negation(std::string_view text, WordRun words, size_t place) const {
    for (size_t back = 1; back <= kNegationReach && !opens_sentence(text, words, place + 1 - back); ++back) {
      if (negations_.match(words.subspan(place - back)) > 0) return back;
    }
    return 0;
  }

  uint64_t seed_;
  PhraseSet offensive_ = list(kMinedOffensive);
  PhraseSet harmless_ = list(kMinedHarmless);
  PhraseSet negations_ = list(kNegations);
  std::vector<uint8_t> partial_;  // By word.
  // The hashed ends of the offensive words, which rule out most partial matches at once.
  std::bitset<size_t{1} << kHashBits> beginnings_;
  std::bitset<size_t{1} << kHashBits> endings_;
};

// rules-a2 and rules-a3, which differ only in their lists.
class LexiconRules : public RuleScorer {
 public:
  explicit LexiconRules(model::ModelFile model) : RuleScorer(std::move(model), 1) {}

 private:
  Decision decide(std::string_view /*text*/, WordRun words, const text::Words& /*batch*/) const override {
    for (; !words.empty(); words = words.subspan(1)) {
      if (const size_t size = mined_.match(words)) return {kYes, "offensive expression", words.first(size)};
      if (const size_t size = listed_.match(words)) return {kYes, "on a word list", words.first(size)};
      if (const size_t size = synonyms_.match(words)) return {kYes, "synonym of a listed word", words.first(size)};
    }
    return {kNo, "no listed word"};
  }

  PhraseSet mined_ = list(kMinedOffensive);
  PhraseSet listed_ = list(kListed);
  PhraseSet synonyms_ = list(kSynonyms);
};

// Hashtags, mentions and OLID's stand-in for a link do not count.
bool is_capitalised(std::string_view text, const text::Word& word) {
  return text::read_character(text, word.begin).capital && (word.begin == 0 || text[word.begin - 1] != '#') &&
         text.substr(word.begin, word.end - word.begin) != "URL";
}

// rules-b1.
class CueRules : public RuleScorer {
 public:
  explicit CueRules(model::ModelFile model) : RuleScorer(std::move(model), 1) {}

 private:
  Decision decide(std::string_view text, WordRun words, const text::Words& /*batch*/) const override {
    if (const WordRun cue = cues_.find(words); !cue.empty()) return {kYes, "cue word", cue};
    for (size_t place = words.size() / 4; place < words.size() - words.size() / 4; ++place) {
      if (is_name(text, words[place]) && !opens_sentence(text, words, place)) {
        return {kYes, "proper name towards the middle", words.subspan(place, 1)};
      }
    }
    return {kNo, "no cue word, and no proper name towards the middle"};
  }

  // A capital and then a small letter, which rules out shouting, "I" and "I'm".
  static bool is_name(std::string_view text, const text::Word& word) {
    if (!is_capitalised(text, word)) return false;
    const uint32_t next = text::read_character(text, word.begin).end;
    if (next >= word.end) return false;
    const text::Character second = text::read_character(text, next);
    return second.kind == text::Kind::kLetter && !second.capital;
  }

  PhraseSet cues_ = list(kCues);
};

// rules-b2, which asks for any pronoun, and rules-c, which asks for which kind.
class PronounRules : public RuleScorer {
 public:
  PronounRules(model::ModelFile model, size_t scores) : RuleScorer(std::move(model), scores) {}

 private:
  enum : size_t { kIndividual, kGroup, kOther };

  Decision decide(std::string_view /*text*/, WordRun words, const text::Words& /*batch*/) const override {
    const bool binary = outputs().heads[0].binary();
    if (const WordRun found = singular_.find(words); !found.empty()) {
      return {binary ? kYes : kIndividual, "singular pronoun", found};
    }
    if (const WordRun found = plural_.find(words); !found.empty())
      return {binary ? kYes : kGroup, "plural pronoun", found};
    return {binary ? kNo : kOther, "no pronoun"};
  }

  PhraseSet singular_ = list(kSingularPronouns);
  PhraseSet plural_ = list(kPluralPronouns);
};

// rules-b3.
class CapitalRules : public RuleScorer {
 public:
  explicit CapitalRules(model::ModelFile model) : RuleScorer(std::move(model), 1) {}

 private:
  Decision decide(std::string_view text, WordRun words, const text::Words& /*batch*/) const override {
    WordRun first;
    for (const text::Word& word : words) {
      if (!is_capitalised(text, word)) continue;
      if (!first.empty()) return {kYes, "two or more capitalised words", first, {&word, 1}};
      first = {&word, 1};
    }
    return {kNo, "fewer than two capitalised words", first};
  }
};

}  // namespace

std::shared_ptr<const Scorer> load_rules(model::ModelFile file) {
  const std::string system = file.info().system;
  if (system == "rules-a1") return std::make_shared<ExpressionRules>(std::move(file));
  if (system == "rules-b1") return std::make_shared<CueRules>(std::move(file));
  if (system == "rules-b2") return std::make_shared<PronounRules>(std::move(file), 1);
  if (system == "rules-b3") return std::make_shared<CapitalRules>(std::move(file));
  if (system == "rules-c") return std::make_shared<PronounRules>(std::move(file), std::size(model::kTargetScores));
  return std::make_shared<LexiconRules>(std::move(file));
}

}  // namespace seemly::baselines
