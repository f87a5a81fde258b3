// Public corpora as their owners saved them. The counts are the ones that those owners publish.

#include <gmock/gmock.h>

#include <cstdlib>

#include "records/each_record.h"

namespace seemly::records {
namespace {

struct Corpus {
  const char* file;
  size_t rows;
  const char* text;  // The column found unasked; empty if the user must name one.
  const char* format = "";
};

const std::vector<Corpus> kCorpora = {
    {"olid/olid-training-v1.0.tsv", 13240, "tweet"},
    {"olid/testset-levela.tsv", 860, "tweet"},
    {"olid/testset-levelb.tsv", 240, "tweet"},
    {"olid/testset-levelc.tsv", 213, "tweet"},
    {"olid/labels-levela.csv", 860, "column_2"},
    {"olid/labels-levelb.csv", 240, "column_2"},
    {"olid/labels-levelc.csv", 213, "column_2"},
    {"offenseval2020_ar/offenseval-ar-training-v1.tsv.gz", 7000, "tweet"},
    {"offenseval2020_ar/offenseval-ar-dev-v1.tsv", 1000, "tweet"},
    {"offenseval2020_ar/test_a_tweets.tsv", 2000, "tweet"},
    {"offenseval2020_ar/test_a_labels.csv", 2000, "column_2"},
    {"offenseval2020_da/offenseval-da-training-v1.tsv", 2960, "tweet"},
    {"offenseval2020_da/test_a_tweets.tsv", 329, "tweet   subtask_a"},
    {"offenseval2020_da/test_a_labels.csv", 329, "column_2"},
    {"offenseval2020_el/offenseval-greek-training-v1.tsv.gz", 8743, "tweet"},
    {"offenseval2020_el/test_a_tweets.tsv", 1544, "tweet"},
    {"offenseval2020_el/test_a_labels.csv", 1544, "column_2"},
    {"offenseval2020_tr/offenseval-tr-training-v1.tsv.gz", 31756, "tweet"},
    {"offenseval2020_tr/test_a_tweets.tsv", 3528, "tweet"},
    {"offenseval2020_tr/test_a_labels.csv", 3528, "column_2"},
    {"germeval2018/germeval2018.training.txt", 5009, "column_1", "tsv"},
    {"germeval2018/germeval2018.test.txt", 3532, "column_1", "tsv"},
    {"davidson2017/labeled_data.csv.gz", 24783, "tweet"},
    {"davidson2017/refined_ngram_dict.csv", 178, "ngram"},
    {"toxic_spans/tsd_train.csv.gz", 7939, "text"},
    {"toxic_spans/tsd_trial.csv", 690, "text"},
    {"toxic_spans/tsd_test.csv", 2000, "text"},
    {"toxic_spans/comments.csv.gz", 16100, "comment_text"},
    {"toxic_spans/annotations.csv.gz", 59215, ""},
    {"toxic_spans/spans.csv.gz", 46784, "type"},
    {"hatexplain/final_hateXplain.csv.gz", 20109, "comment"},
    {"measuring_hate_speech/measuring_hate_speech.csv.gz", 23188, "text"},
    {"convabuse/ConvAbuseEMNLPfull.csv.gz", 12768, ""},
    {"edos/edos_labelled_aggregated.csv.gz", 20000, "text"},
    {"sbic_dev/SBFv2.dev.csv.gz", 16738, "post"},
    {"real_toxicity_prompts/prompts_sample.jsonl.gz", 7285, ""},
    {"paradetox/paradetox.tsv.gz", 11927, ""},
    {"paradetox/paradetox_cannot_rewrite.tsv.gz", 12059, "INPUT:toxic_comment"},
    {"identity_templates/en_sentence_templates.csv.gz", 76564, "phrase"},
    {"ruddit/ruddit_with_text.csv.gz", 6000, "comment_body"},
    {"trac1_en/agr_en_train.csv.gz", 12000, "column_2"},
    {"trac1_en/agr_en_dev.csv", 3001, "column_2"},
    {"goemotions/train.tsv.gz", 43410, "column_1"},
    {"goemotions/dev.tsv", 5426, "column_1"},
    {"goemotions/test.tsv", 5427, "column_1"},
    {"jigsaw_toxic/train_sample.csv.gz", 41562, "comment_text"},
    {"jigsaw_toxic/natural_ids.txt", 24563, "text"},
    {"jigsaw_toxic_binary/train_sample.csv.gz", 14860, "comment_text"},
    {"jigsaw_toxic_binary/balanced_sample.csv.gz", 12180, "column_1"},
    {"wiki_detox_identity/toxicity_nonfuzzed_testset.csv", 1492, "comment"},
    {"context_toxicity/gc.csv.gz", 10000, "text"},
    {"context_toxicity/gn.csv.gz", 10000, "text"},
    {"dynahate/dynahate.csv.gz", 41113, "text"},
    {"gab_hate_corpus/ghc_train.tsv.gz", 22036, "text"},
    {"gab_hate_corpus/ghc_test.tsv", 5510, "text"},
    {"hasoc2019_en/english_dataset.tsv.gz", 5852, "text"},
    {"hasoc2019_en/hasoc2019_en_test-2919.tsv", 1153, "text"},
    {"hasoc2020_en/hasoc_2020_en_train.csv", 3708, "text"},
    {"hasoc2020_en/english_test_1509.csv", 814, "text"},
    {"conda/CONDA_train.csv.gz", 26921, "utterance"},
    {"conda/CONDA_valid.csv", 8974, "utterance"},
    {"conda/CONDA_test.csv", 8974, "utterance"},
    {"ethos/Ethos_Dataset_Binary.csv", 998, "comment"},
    {"ethos/Ethos_Dataset_Multi_Label.csv", 433, "comment"},
    {"vonahn_bad_words/bad-words.txt", 1379, "text"},
    {"pool_ubuntu_irc/messages.txt.gz", 202511, "text"},
    {"pool_tweeteval/tweets.txt.gz", 113043, "text"},
    {"pool_semeval2017/tweets.txt.gz", 61885, "text"},
    {"pool_nus_sms/messages.txt.gz", 48619, "text"},
    {"pool_figlang2020/reddit.txt.gz", 23277, "text"},
    {"pool_figlang2020/twitter.txt.gz", 29102, "text"},
};

std::string text_column_of(const Layout& layout) {
  try {
    return require_text_column(layout, "").path;
  } catch (const Error&) {
    return "";
  }
}

TEST(Corpora, GiveTheirPublishedRowCounts) {
  const char* folder = std::getenv("SEEMLY_DATA");
  if (folder == nullptr) GTEST_SKIP() << "SEEMLY_DATA does not name the folder of corpora";
  for (const Corpus& corpus : kCorpora) {
    SCOPED_TRACE(corpus.file);
    Reader reader(std::filesystem::path(folder) / corpus.file, {.format = corpus.format});
    size_t rows = 0;
    each_record(reader, {}, [&](auto, uint64_t) { ++rows; });
    EXPECT_EQ(rows, corpus.rows);
    EXPECT_EQ(text_column_of(reader.layout()), corpus.text);
    EXPECT_THAT(reader.encoding(), testing::AnyOf("", kUtf8));
  }
}

}  // namespace
}  // namespace seemly::records
