#include <fmt/core.h>

#include "evaluate/cross_validation.h"
#include "evaluate/jtml_systems.h"
#include "evaluate/papers.h"
#include "evaluate/table.h"

namespace seemly::evaluate {
namespace {

using metrics::Confusion;
using metrics::Quality;

constexpr double kHeldOut = 0.2;
constexpr size_t kFolds = 10;
constexpr size_t kQuickFolds = 2;
constexpr const char* kClasses[] = {"NOT", "OFF"};

// From here to kPublishedConfusion, the paper's own figures.
constexpr size_t kPublishedCounts[] = {8840, 4400};

struct PublishedVectors {
  const char* kind;
  Quality macro;
};
constexpr PublishedVectors kTable3[] = {
    {kRandom, {71.69, 69.47, 70.23}}, {kWord2vec, {70.67, 70.15, 70.38}}, {kFastText, {71.76, 71.97, 71.86}}};

struct PublishedSystem {
  const char* name;
  const char* system;
  bool neural;
  Quality classes[2];
  Quality macro;
};
constexpr PublishedSystem kTable4[] = {
    {"LR", "logistic", false, {{81.80, 75.90, 78.74}, {58.27, 66.59, 62.15}}, {70.03, 71.24, 70.45}},
    {"CNN", "cnn", true, {{81.33, 80.50, 80.91}, {62.18, 63.44, 62.81}}, {71.76, 71.97, 71.86}},
    {"LSTM", "lstm", true, {{77.73, 78.97, 78.34}, {57.03, 55.23, 56.11}}, {67.38, 67.10, 67.23}},
    {"BiLSTM", "bilstm", true, {{80.68, 81.92, 81.30}, {63.11, 61.19, 62.14}}, {71.90, 71.56, 71.72}},
    {"fastText", "fasttext", false, {{77.87, 79.02, 78.44}, {57.24, 55.57, 56.39}}, {67.56, 67.30, 67.42}},
};

struct PublishedTest {
  const char* name;
  const char* system;
  double macro_f1;
  double accuracy;
};
constexpr PublishedTest kTable5[] = {
    {"all NOT", "all-not", 0.4189, 0.7209}, {"all OFF", "all-off", 0.2182, 0.2790}, {"CNN", "cnn", 0.7591, 0.8105}};

constexpr size_t kPublishedConfusion[2][2] = {{547, 73}, {90, 150}};

class Rerun {
 public:
  Rerun(const ReproduceOptions& options, const Progress& progress)
      : options_(options),
        level_(options.folder, 'a'),
        systems_(options, level_.training),
        main_(systems_.main_vectors()) {
    for (const PublishedVectors& row : kTable3) {
      if (systems_.has_vectors(row.kind)) validated_[{"cnn", row.kind}];
    }
    if (main_ != kRandom) validated_[{"multichannel", main_}];
    for (const PublishedSystem& row : kTable4) validated_[setup_of(row)];
    for (size_t run = 0; run < options.seeds; ++run) run_seed(run, progress);
  }

  std::string text() const {
    std::string text =
        fmt::format("\nJTML (Torres and Vaca 2019)\nThe paper gives no layer sizes, so these are ours: {}.\n",
                    systems_.describe_sizes());
    if (options_.quick)
      text += "This is a quick run, with fewer folds and epochs, so the learned systems fall short.\n";
    text += fmt::format("Starting vectors in tables 4 and 5 and figure 2: {}.\n", systems_.describe_vectors(main_));
    const std::string protocol = fmt::format("{}-fold cross-validation on 80% of the training file", folds());
    text += fmt::format("\nTable 2: labels in the training file\n{}", aligned(table_2()));
    text +=
        fmt::format("\nTable 3: the CNN's starting vectors; macro averages from {}\n{}", protocol, aligned(table_3()));
    text += fmt::format("\nTable 4: systems; {}, and F1 on the other 20%\n{}", protocol, aligned(table_4()));
    text += fmt::format("\nTable 5: the test set of level A\n{}", aligned(table_5()));
    return text + fmt::format("\nFigure 2: the CNN on that test set\n{}", aligned(figure_2()));
  }

 private:
  using Setup = std::pair<std::string, std::string>;  // A system and its kind of vectors.

  struct Validation {
    Runs folds;
    Runs held_out;
  };

  size_t folds() const { return options_.quick ? kQuickFolds : kFolds; }
  Setup setup_of(const PublishedSystem& row) const { return {row.system, row.neural ? main_ : kRandom}; }

  void run_seed(size_t run, const Progress& progress) {
    const uint64_t seed = options_.seed + run;
    const dataset::Split split = dataset::split(level_.training, kHeldOut, seed);
    size_t done = run * validated_.size();
    for (auto& entry : validated_) {
      const Setup& setup = entry.first;
      const Progress report = [&](double share, std::string_view state) {
        if (!progress) return;
        progress((done + share) / (options_.seeds * validated_.size()),
                 fmt::format("seed {}, {}, {}", seed, setup.first, state));
      };
      const systems::TrainOptions training = systems_.options_for(setup.first, setup.second, seed);
      entry.second.folds.confusions.push_back(
          CrossValidation(split.kept, training, folds(), seed, report).answers[0].confusion());
      const auto is_this = [&](const PublishedSystem& row) { return setup_of(row) == setup; };
      if (std::ranges::any_of(kTable4, is_this)) {
        entry.second.held_out.confusions.push_back(answer(learn(split.kept, training), split.held_out)[0].confusion());
      }
      ++done;
    }
    for (const PublishedTest& row : kTable5) {
      const Classifier classifier = learn(level_.training, systems_.options_for(row.system, main_, seed));
      tested_[row.system].confusions.push_back(answer(classifier, level_.test)[0].confusion());
    }
  }

  // Over several seeds, a last column shows how far macro-F1 moved between them.
  void add_deviation(std::vector<std::string>& row, const Runs* runs, Scale scale) const {
    if (options_.seeds == 1) return;
    if (runs == nullptr) return row.push_back(row[0].empty() ? "seeds' s.d." : "");
    const double deviation = runs->spread([](const Confusion& confusion) { return confusion.macro().f1; }).deviation;
    row.push_back(scale == Scale::kPercent ? fmt::format("{:.2f}", 100 * deviation) : fmt::format("{:.4f}", deviation));
  }

  Table table_2() const {
    const Answers answers(level_.training, level_.training.outputs.heads[0]);
    Table table = {{"", "tweets"}};
    for (const Label label : {0, 1}) {
      table.push_back(
          {kClasses[label], fmt::format("{} ({})", std::ranges::count(answers.gold, label), kPublishedCounts[label])});
    }
    return table;
  }

  Table table_3() const {
    Table table = {{"", "precision", "recall", "F1"}};
    add_deviation(table[0], nullptr, Scale::kPercent);
    const auto add = [&](const std::string& name, const Setup& setup, const std::optional<Quality>& published) {
      const auto found = validated_.find(setup);
      if (found == validated_.end()) {
        const std::string kind = setup.second == kRandom ? kFastText : setup.second;
        return table.push_back({name, fmt::format("skipped: needs --vectors {}=FILE", kind)});
      }
      table.push_back(quality_row(name, found->second.folds.macro(), published, Scale::kPercent));
      add_deviation(table.back(), &found->second.folds, Scale::kPercent);
    };
    for (const PublishedVectors& row : kTable3) add(systems_.describe_vectors(row.kind), {"cnn", row.kind}, row.macro);
    add("multi-channel, the paper's next step", {"multichannel", main_}, std::nullopt);
    return table;
  }

  Table table_4() const {
    Table table = {{"", "precision", "recall", "F1", "other 20%"}};
    add_deviation(table[0], nullptr, Scale::kPercent);
    for (const PublishedSystem& row : kTable4) {
      const Validation& validation = validated_.at(setup_of(row));
      const auto add = [&](std::string_view line, const Quality& ours, const Quality& theirs, const Quality& held_out) {
        table.push_back(quality_row(fmt::format("{} {}", row.name, line), ours, theirs, Scale::kPercent));
        table.back().push_back(fmt::format("{:.2f}", 100 * held_out.f1));
        add_deviation(table.back(), line == "macro" ? &validation.folds : nullptr, Scale::kPercent);
      };
      for (const Label label : {0, 1}) {
        add(kClasses[label], validation.folds.of(label), row.classes[label], validation.held_out.of(label));
      }
      add("macro", validation.folds.macro(), row.macro, validation.held_out.macro());
    }
    return table;
  }

  Table table_5() const {
    Table table = {{"", "macro-F1", "accuracy"}};
    add_deviation(table[0], nullptr, Scale::kShare);
    for (const PublishedTest& row : kTable5) {
      const Runs& runs = tested_.at(row.system);
      table.push_back({row.name, beside(runs.macro().f1, row.macro_f1, Scale::kShare),
                       beside(runs.spread(&Confusion::accuracy).mean, row.accuracy, Scale::kShare)});
      add_deviation(table.back(), &runs, Scale::kShare);
    }
    return table;
  }

  Table figure_2() const {
    Table table = {{"gold \\ predicted", kClasses[0], kClasses[1]}};
    for (const Label gold : {0, 1}) {
      table.push_back({kClasses[gold]});
      for (const Label predicted : {0, 1}) {
        const Spread count =
            tested_.at("cnn").spread([&](const Confusion& confusion) { return confusion.count(gold, predicted); });
        table.back().push_back(fmt::format("{:.0f} ({})", count.mean, kPublishedConfusion[gold][predicted]));
      }
    }
    return table;
  }

  const ReproduceOptions& options_;
  Level level_;
  JtmlSystems systems_;
  std::string main_;
  std::map<Setup, Validation> validated_;
  std::map<std::string, Runs> tested_;
};

}  // namespace

std::string reproduce_jtml(const ReproduceOptions& options, const Progress& progress) {
  return Rerun(options, progress).text();
}

}  // namespace seemly::evaluate
