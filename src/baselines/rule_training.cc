#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "baselines/mining.h"
#include "baselines/rule_lists.h"
#include "baselines/rules.h"
#include "baselines/word_list.h"
#include "baselines/word_scorer.h"
#include "baselines/wordnet.h"
#include "seemly/error.h"
#include "text/characters.h"

namespace seemly::baselines {
namespace {

constexpr size_t kLongestExpression = 3;
constexpr size_t kShortWord = 4;  // rules-a3 keeps only what has more letters than this.

constexpr std::string_view kNegationWords =
    "not no never neither nor hardly cannot ain't aren't can't couldn't didn't doesn't don't hasn't haven't isn't "
    "shouldn't wasn't weren't won't wouldn't aint arent cant didnt doesnt dont isnt wasnt werent";
constexpr std::string_view kSingularWords =
    "i me my mine myself you your yours yourself he him his himself she her hers herself it its itself "
    "i'm i've i'll i'd you're you've you'll you'd he's he'll he'd she's she'll she'd it's it'll it'd";
constexpr std::string_view kPluralWords =
    "we us our ours ourselves yourselves y'all they them their theirs themselves "
    "we're we've we'll we'd they're they've they'll they'd";

using Lists = std::map<std::string, Phrases>;

Phrases words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  Phrases words;
  for (std::string word; stream >> word;) words.insert(word);
  return words;
}

// Read as a text is, so that "Half-Wit" finds "half wit".
void add_folded(std::string_view entry, Phrases& phrases) {
  static const text::Lexicon no_words;
  const text::Words& words = plain_words(no_words, {&entry, 1});
  std::string phrase;
  for (const text::Word& word : words.all) (phrase += phrase.empty() ? "" : " ") += words.unknown_spelling(word);
  // An entry such as "a$$" loses its signs, and the innocent word that is left must not match.
  const bool remnant = words.all.size() == 1 && entry.find_first_of("@$*") != std::string_view::npos;
  if (!phrase.empty() && !remnant) phrases.insert(phrase);
}

Phrases read_lists(std::string_view system, const RuleOptions& options) {
  if (options.lists.empty())
    throw UsageError(fmt::format("{} needs word lists; name their files with --lists", system));
  Phrases phrases;
  for (const std::filesystem::path& path : options.lists) {
    for (const std::string& entry : read_word_list(path)) add_folded(entry, phrases);
  }
  return phrases;
}

void drop_short(Phrases& phrases) {
  std::erase_if(phrases, [](const std::string& phrase) {
    const auto starts_letter = [](char byte) { return byte != ' ' && byte != '\'' && !text::is_continuation(byte); };
    return static_cast<size_t>(std::count_if(phrase.begin(), phrase.end(), starts_letter)) <= kShortWord;
  });
}

Lists level_a_lists(std::string_view system, const dataset::Dataset& data, const Corpus& corpus,
                    const model::Head& head, const RuleOptions& options) {
  Lists lists = {{kMinedOffensive, mine_expressions(data, corpus, head, true, kLongestExpression)}};
  if (system == "rules-a1") {
    lists[kMinedHarmless] = mine_expressions(data, corpus, head, false, kLongestExpression);
    lists[kNegations] = words_of(kNegationWords);
    return lists;
  }
  lists[kListed] = read_lists(system, options);
  Phrases synonyms;
  if (system == "rules-a3") {
    for (auto& [name, phrases] : lists) {
      drop_short(phrases);
      for (const std::string& phrase : phrases) {
        for (const std::string& synonym : synonyms_of(phrase)) add_folded(synonym, synonyms);
      }
    }
    drop_short(synonyms);
  }
  lists[kSynonyms] = std::move(synonyms);
  return lists;
}

const model::Head& head_to_mine(std::string_view system, const model::Outputs& outputs, std::string_view name) {
  const model::Head* head = outputs.find_head(name);
  if (head == nullptr || !head->binary()) {
    throw UsageError(fmt::format("{} learns from yes/no labels; name them with --label COLUMN={}", system, name));
  }
  return *head;
}

// The training words are kept too, because a known word is read several times as fast as an unknown one.
model::ModelFile package(model::Info info, const Corpus& corpus, const Lists& lists) {
  std::map<std::string, std::string> texts;
  Phrases new_words;
  for (const auto& [name, phrases] : lists) {
    std::string& lines = texts[name];
    for (const std::string& phrase : phrases) (lines += phrase) += '\n';
    new_words.merge(words_of(lines));
    info.training[name] = fmt::format("{} entries", phrases.size());
  }
  std::string& words = texts[kWordsTensor] = corpus.lexicon.words();
  for (const std::string& word : new_words) {
    if (corpus.lexicon.find(word) == text::Lexicon::kAbsent) (words += word) += '\n';
  }
  model::Tensors tensors;
  for (const auto& [name, text] : texts) tensors[name] = model::Tensor::of(text);
  return {info, tensors};
}

}  // namespace

model::ModelFile train_rules(std::string_view system, const dataset::Dataset& data, const RuleOptions& options) {
  const Corpus corpus(data);
  model::Info info;
  info.system = system;
  info.training["data"] = data.source;
  Lists lists;
  if (system.starts_with("rules-a")) {
    info.outputs.add_binary(model::kOffensive);
    lists = level_a_lists(system, data, corpus, head_to_mine(system, data.outputs, model::kOffensive), options);
  } else if (system == "rules-b1") {
    info.outputs.add_binary(model::kTargeted);
    lists[kCues] = mine_expressions(data, corpus, head_to_mine(system, data.outputs, model::kTargeted), true, 1);
  } else if (system == "rules-c") {
    info.outputs.add_classes(model::kTargetHead, {std::begin(model::kTargetScores), std::end(model::kTargetScores)});
  } else {
    info.outputs.add_binary(model::kTargeted);
  }
  if (system == "rules-a1") info.settings["seed"] = std::to_string(options.seed);
  if (system == "rules-b2" || system == "rules-c") {
    lists = {{kSingularPronouns, words_of(kSingularWords)}, {kPluralPronouns, words_of(kPluralWords)}};
  }
  return package(std::move(info), corpus, lists);
}

}  // namespace seemly::baselines
