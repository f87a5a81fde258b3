// Input: a choice of model, then a policy file. The models are small, since lists are laid over the whole vocabulary.
#include "classify/any_scorer.h"
#include "classify/cnn_scorer.h"
#include "fuzz/result_rules.h"

namespace seemly::fuzz {

void try_input(std::string_view input) {
  const auto stored = [](const std::string& name) {
    return std::make_shared<CnnScorer>(model::ModelFile::open(SEEMLY_FIXTURES "/format1/" + name + ".safetensors"));
  };
  static const std::shared_ptr<const Scorer> kScorers[] = {stored("cnn"), stored("cnn-paper")};
  const std::shared_ptr<const Scorer>& scorer = kScorers[take_choice(input, std::size(kScorers))];
  const MemoryFile file(input);
  Policy policy;
  std::optional<Classifier> classifier;
  try {
    policy = Policy::load(file.path());
    classifier = classifier_of(scorer, policy);
  } catch (const Error&) {
    return;
  }
  checked_result(*classifier, input);
  for (const std::string& entry : policy.blocked) {
    const Result result = checked_result(*classifier, entry);
    // Neither a number past the limit of 40 bytes nor a Markdown link can be listed.
    if (entry.size() > 40 || entry.find("](") != std::string::npos) continue;
    require(result.blocked || !policy.allowed.empty(), "a blocked entry blocks itself, unless it is allowed");
  }
}

}  // namespace seemly::fuzz
