#include <fmt/core.h>

#include "evaluate/cross_validation.h"
#include "evaluate/papers.h"
#include "evaluate/table.h"

namespace seemly::evaluate {
namespace {

struct PublishedClass {
  std::string_view name;
  metrics::Quality quality;
};

struct PublishedTable {
  std::string_view number;
  std::string_view system;
  char level;
  bool needs_lists;
  std::vector<PublishedClass> classes;
  metrics::Quality weighted;  // The paper's "Avg./Total".
  std::string_view note = {};
};

std::vector<PublishedTable> published_tables() {
  // clang-format off
  return {
      {"1.1", "rules-a1", 'a', false, {{"NOT", {0.7398, 0.4952, 0.5932}}, {"OFF", {0.2966, 0.5500, 0.3854}}},
       {0.6161, 0.5105, 0.5352}},
      {"1.2", "rules-a2", 'a', true, {{"NOT", {0.7876, 0.5323, 0.6352}}, {"OFF", {0.7324, 0.6292, 0.4435}}},
       {0.6634, 0.5593, 0.5817}, "  The paper's precision for OFF contradicts its recalls, which give 0.342.\n"},
      {"1.3", "rules-a3", 'a', true, {{"NOT", {0.7718, 0.6984, 0.7333}}, {"OFF", {0.3746, 0.4667, 0.4156}}},
       {0.6610, 0.6337, 0.6446}},
      {"2.1", "rules-b1", 'b', false, {{"TIN", {0.8571, 0.4789, 0.6145}}, {"UNT", {0.0826, 0.3704, 0.1351}}},
       {0.7700, 0.4667, 0.5605}},
      {"2.2", "rules-b2", 'b', false, {{"TIN", {0.9091, 0.4695, 0.6192}}, {"UNT", {0.1308, 0.6296, 0.2166}}},
       {0.8215, 0.4875, 0.5739}},
      {"2.3", "rules-b3", 'b', false, {{"TIN", {0.9211, 0.3286, 0.4844}}, {"UNT", {0.1280, 0.7778, 0.2199}}},
       {0.8318, 0.3792, 0.4547}},
      {"3", "rules-c", 'c', false,
       {{"GRP", {0.3333, 0.0128, 0.0247}}, {"IND", {0.4815, 0.3900, 0.4309}}, {"OTH", {0.1860, 0.6857, 0.2927}}},
       {0.3787, 0.3005, 0.2595}},
  };
  // clang-format on
}

Table rerun(const PublishedTable& published, const Level& level, const ReproduceOptions& options) {
  systems::TrainOptions training{.system = std::string(published.system), .lists = options.lists};
  Runs runs;
  // Only the first system has any use for a seed.
  for (size_t run = 0; run < (published.system == "rules-a1" ? options.seeds : 1); ++run) {
    training.cnn.seed = options.seed + run;
    runs.confusions.push_back(answer(learn(level.training, training), level.test)[0].confusion());
  }

  Answers gold(level.test, level.test.outputs.heads[0]);
  Table table = {{"", "precision", "recall", "F1", "rows"}};
  double published_macro_f1 = 0;
  for (const PublishedClass& row : published.classes) {
    const Label label = gold.place_of(row.name);
    table.push_back(quality_row(std::string(row.name), runs.of(label), row.quality, Scale::kShare));
    table.back().push_back(std::to_string(runs.confusions[0].support(label)));
    published_macro_f1 += row.quality.f1 / published.classes.size();
  }
  table.push_back(quality_row("weighted", runs.mean(&metrics::Confusion::weighted), published.weighted, Scale::kShare));
  table.back().push_back(std::to_string(gold.size()));
  table.push_back({"macro", "", "", beside(runs.macro().f1, published_macro_f1, Scale::kShare), ""});
  return table;
}

}  // namespace

std::string reproduce_hope(const ReproduceOptions& options) {
  const Level levels[] = {{options.folder, 'a'}, {options.folder, 'b'}, {options.folder, 'c'}};
  std::string text =
      "\nHope (Pătraș, Lungu, Gîfu and Trandabăț 2019)\n"
      "Its \"Avg.\" rows are weighted averages and its UNIT is UNT. Its macro-F1 is worked out from its classes.\n";
  for (const PublishedTable& published : published_tables()) {
    text += fmt::format("\nTable {}: {} on the test set of level {}\n", published.number, published.system,
                        static_cast<char>(published.level - 'a' + 'A'));
    if (published.needs_lists && options.lists.empty()) {
      text += "  skipped: needs --lists FILE\n";
    } else {
      text += aligned(rerun(published, levels[published.level - 'a'], options));
      text += published.note;
    }
  }
  return text;
}

}  // namespace seemly::evaluate
