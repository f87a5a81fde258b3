// The names of the lists in a rule system's file. Each is a tensor of text with one phrase a line.

#ifndef SEEMLY_BASELINES_RULE_LISTS_H_
#define SEEMLY_BASELINES_RULE_LISTS_H_

namespace seemly::baselines {

inline constexpr char kMinedOffensive[] = "mined_offensive";
inline constexpr char kMinedHarmless[] = "mined_harmless";
inline constexpr char kNegations[] = "negations";
inline constexpr char kListed[] = "listed";
inline constexpr char kSynonyms[] = "synonyms";
inline constexpr char kCues[] = "cues";
inline constexpr char kSingularPronouns[] = "singular_pronouns";
inline constexpr char kPluralPronouns[] = "plural_pronouns";

}  // namespace seemly::baselines

#endif  // SEEMLY_BASELINES_RULE_LISTS_H_
