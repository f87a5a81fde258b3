// moderate [MODEL [POLICY]]: for each line of standard input, prints the verdict, the scores and the censored line.
#include <seemly/classifier.h>

#include <iomanip>
#include <iostream>

int main(int argc, char** argv) try {
  const seemly::Policy policy = argc > 2 ? seemly::Policy::load(argv[2]) : seemly::Policy();
  const seemly::Classifier classifier =
      argc > 1 ? seemly::Classifier::load(argv[1], policy) : seemly::Classifier(policy);

  std::cout << std::setprecision(9) << "flagged\t";
  for (const std::string& name : classifier.score_names()) std::cout << name << '\t';
  std::cout << "censored\n";

  for (std::string line; std::getline(std::cin, line);) {
    const seemly::Result result = classifier.classify(line, {.spans = true});
    std::cout << result.flagged.value_or(false) << '\t';
    for (const float score : result.scores) std::cout << score << '\t';
    std::cout << seemly::censor(line, result.spans) << '\n';
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
