#include <gmock/gmock.h>

#include <map>

#include "support/any_text.h"
#include "support/each_instruction_set.h"
#include "text/chunks.h"
#include "text/ngrams.h"
#include "text/sentences.h"
#include "text/tokenizer.h"

namespace seemly::text {
namespace {

using testing::ElementsAre;

const Lexicon& lexicon() {
  static const Lexicon words = [] {
    std::string list =
        "you\na\nare\nan\ni\n@user\nurl\n0\nso\nis\nnice\nday\ndon't\nhate\nbig\ngood\nemail\nd\nο\n🖕\n";
    // Real ranks matter to how readings compete.
    for (int filler = 0; filler < 2980; ++filler) list += "zq" + std::to_string(filler) + "\n";
    list += "idiot\nstupid\nmoron\narse\nfool\nmule\ntone\ncafé\nfoal\n";
    return Lexicon(list, std::vector<int32_t>{3000, 3001, 3002, 3003, 3004, 3005});
  }();
  return words;
}

Words words_of(std::string_view text, Disguises disguises = Disguises::kUndo) {
  Words words;
  Tokenizer().tokenize(lexicon(), disguises, {&text, 1}, words);
  return words;
}

// Unknown words are marked with a question mark.
std::string reading(std::string_view text, Disguises disguises = Disguises::kUndo) {
  const Words words = words_of(text, disguises);
  std::string joined;
  for (const Word& word : words.all) {
    joined += std::string(joined.empty() ? "" : " ") + (word.known() ? "" : "?");
    joined += words.spelling(word, lexicon());
  }
  return joined;
}

std::vector<std::string> described(const Words& words, std::span<const Word> some) {
  std::vector<std::string> lines;
  for (const Word& word : some) {
    lines.push_back(
        testing::PrintToString(std::tuple(word.begin, word.end, static_cast<int>(word.match), word.single)) +
        std::string(words.spelling(word, lexicon())));
  }
  return lines;
}

void expect_readings(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
  for (const auto& [text, expected] : cases) EXPECT_EQ(reading(text), expected) << text;
}

TEST(Tokenizer, FoldsCaseAndUnicode) {
  expect_readings({{"You ARE (so) nice!!!", "you are so nice"},
                   {"don’t CAFE\u0301", "don't café"},
                   {"Straße 中文", "?strasse ?中 ?文"},
                   {"you🖕🏽🖕", "you 🖕 🖕"},
                   {"you\u00A0are\xFF", "you are"},
                   {"... ", ""}});
}

TEST(Tokenizer, ReadsMentionsAndLinksAsOlidDoes) {
  expect_readings({{"@USER URL", "@user url"},
                   {"@Jo_Doe99, (https://example.com/idiot?a=1).", "@user url"},
                   {"www.example.de pic.twitter.com/x1 <@123>", "url url @user"},
                   {"[idiot](http://example.com/x)", "idiot url"},
                   {"@idiot @rse @nice @oron", "idiot arse @user @user"},
                   {"example.com,idiot idiot.com", "url idiot idiot ?com"},
                   {"[nice](/u/idiot) http://a.b/c_(idiot)", "nice url url"},
                   {"#YouAreNice #idiot", "you are nice idiot"}});
}

TEST(Tokenizer, MarkupHidesNoWord) {
  for (const char* text : {"<b>idiot</b>",
                           "id<i>i</i>ot",
                           "<a href=\"http://a.b/c d\" class=x>idiot</a>",
                           "<idiot>",
                           "[idiot]",
                           "**idiot**",
                           "id**i**ot",
                           "~~idiot~~",
                           "||idiot||",
                           "id_i_ot",
                           "`idiot`",
                           "[color=#f00]id[/color]iot",
                           "&#105;d&#x69;ot",
                           "&quot;idiot&quot;",
                           "id&shy;i&oacute;t",
                           "&idiot;",
                           "<img alt=\"idiot\">",
                           "[quote=idiot]",
                           "<a title='idiot' href = /x download>",
                           "<!-- idiot -->",
                           "id<!---->i<b tabindex=0 title=x>ot",
                           "\x1B[31midiot"}) {
    EXPECT_EQ(reading(text), "idiot") << text;
  }
  expect_readings({{"<i hate you>", "i hate you"}, {"<p>nice</p><p>day</p>", "nice day"}});
}

TEST(Tokenizer, UndoesDisguises) {
  for (const char* text : {"1d10t",
                           "id!ot",
                           "!diot",
                           "idiοt",
                           "ІDІОТ",
                           "𝐢𝐝𝐢𝐨𝐭",
                           "ｉｄｉｏｔ",
                           "ɪᴅɪᴏᴛ",
                           "ⓘⓓⓘⓞⓣ",
                           "ídïøt",
                           "i\u0336d\u0336i\u0336o\u0336t\u0336",
                           "id\u200Bi\u200Dot",
                           "iiidiooooot",
                           "1d1000t",
                           "i d i o t",
                           "i.d.i.o.t.",
                           "I-D-I-O-T",
                           "i d ! o t",
                           "i d 1 ο t",
                           "i*d*i*o*t",
                           "id*ot",
                           "i***t",
                           "id#ot",
                           "id__t",
                           "id-iot",
                           "id😀i😀ot",
                           "id\xFFiot",
                           "id|ot",
                           "id¡ot",
                           "idiot's",
                           "idiot123",
                           "idiot*"}) {
    EXPECT_EQ(reading(text), "idiot") << text;
  }
  expect_readings({{"youareanidiot", "you are an idiot"},
                   {"y0uar3anidiot", "you are an idiot"},
                   {"xX_BigIdiot_Xx", "?xx big idiot ?xx"},
                   {"y o u  a r e  a  f o o l", "you are a fool"},
                   {"you are a f o o l", "you are a fool"},
                   {"sooo gooood", "so good"},
                   {"you,id-iot", "you idiot"},
                   {"foo1 fo*l $tupid", "fool fool stupid"}});
}

TEST(Tokenizer, SparesTheInnocent) {
  expect_readings({{"4253 7001 45s", "0 0 ?45s"},
                   {"Muletone Arsenal foolscap", "?muletone ?arsenal ?foolscap"},
                   {"e-mail", "email"},
                   {"don`t don\x92t idio;t", "don't don't ?idio't"},
                   {"***** *", ""},
                   {"Α ρ", "?α ?ρ"}});
  EXPECT_EQ(words_of("Muletone").all[0].match, Match::kUnknownName);
  EXPECT_EQ(reading("1d10t f o o l", Disguises::kKeep), "?1d10t ?f ?o ?o ?l");
}

TEST(Tokenizer, OffsetsIndexTheOriginal) {
  const std::string_view text = "é <b>\"You</b> i d i o t, bigf\u200Bool! **so nice**";
  std::vector<std::string_view> found;
  for (const Word& word : words_of(text).all) found.push_back(text.substr(word.begin, word.end - word.begin));
  EXPECT_THAT(found, ElementsAre("é", "You", "i d i o t", "big", "f\u200Bool", "so", "nice"));
}

TEST(Tokenizer, ShortCutAgreesWithTheReader) {
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::string text = test::any_text(random);
    Words plain;
    WordReader().read(lexicon(), Disguises::kUndo, text, 0, text.size(), plain);
    LetterJoiner().join(lexicon(), text, 0, plain.all);
    const Words words = words_of(text);
    ASSERT_EQ(described(words, words.all), described(plain, plain.all)) << text;
    uint32_t position = 0;
    for (const Word& word : words.all) {
      ASSERT_TRUE(position <= word.begin && word.begin < word.end && word.end <= text.size()) << text;
      position = word.end;
    }
  }
}

TEST(Tokenizer, BatchesChangeNothing) {
  Random random(2);
  std::vector<std::string> texts(3000);  // Enough for the memo to be in use.
  for (std::string& text : texts) text = test::any_text(random);
  Words batch;
  Tokenizer().tokenize(lexicon(), Disguises::kUndo, std::vector<std::string_view>(texts.begin(), texts.end()), batch);
  for (size_t i = 0; i < texts.size(); ++i) {
    const Words alone = words_of(texts[i]);
    ASSERT_EQ(described(batch, batch.of_text(i)), described(alone, alone.all)) << texts[i];
  }
}

TEST(HashIndex, MatchesAMap) {
  Random random(4);
  std::map<uint64_t, uint32_t> plain;
  HashIndex index(3000);
  for (uint32_t number = 0; number < 3000; ++number) {
    const uint64_t key = mix(random.below(5000) + 1, kGoldenRatio);
    plain.emplace(key, number);
    index.add(key, number);
  }
  for (uint64_t seed = 1; seed <= 5000; ++seed) {
    const auto found = plain.find(mix(seed, kGoldenRatio));
    ASSERT_EQ(index.find(mix(seed, kGoldenRatio)), found == plain.end() ? HashIndex::kAbsent : found->second);
  }
}

TEST(Chunks, MatchAPlainLoop) {
  Random random(3);
  std::string text(kChunkBlock * 500, ' ');
  constexpr std::string_view kOpeners = "(\"#";
  constexpr std::string_view kClosers = ".,!?:;\")";
  for (size_t i = 0; i + 1 < text.size(); ++i)
    text[i] = random.chance(0.5F) ? "  .,!?:;\")(#"[random.below(12)] : static_cast<char>(random.next());
  const auto in_gap = [&](size_t i) {
    if (kOpeners.find(text[i]) != std::string_view::npos && (i == 0 || is_space(text[i - 1]))) return true;
    const size_t next = text.find_first_not_of(kClosers, i);
    return next - i <= kMostClosers && is_space(text[next]);
  };
  std::string lowered;
  std::vector<uint32_t> expected;
  for (size_t i = 0; i < text.size(); ++i) {
    lowered += to_lower(text[i]);
    if (in_gap(i) != (i == 0 || in_gap(i - 1))) expected.push_back(i);
  }
  test::for_each_instruction_set([&] {
    const std::string padded = text + std::string(kChunkBlock, ' ');
    std::string copy(padded.size(), '?');
    std::vector<uint32_t> edges(text.size() + kChunkBlock);
    edges.resize(2 * find_chunks(padded.data(), text.size(), copy.data(), edges.data()));
    EXPECT_EQ(edges, expected);
    EXPECT_EQ(copy.substr(0, text.size()), lowered);
  });
}

TEST(Ngrams, MatchAPlainLoop) {
  constexpr uint32_t kBuckets = 50000;
  Random random(5);
  for (int trial = 0; trial < 2000; ++trial) {
    const std::string spelling = test::any_text(random);
    std::vector<uint32_t> characters = {'<'};
    for (const char byte : spelling.substr(0, Words::kLongestSpelling)) {
      if (!is_continuation(byte)) characters.push_back(0);
      characters.back() = characters.back() << 8 | static_cast<uint8_t>(byte);
    }
    characters.push_back('>');
    std::vector<uint32_t> expected = {7};
    for (size_t first = 0; first < characters.size() && count_code_points(spelling) > 1; ++first) {
      for (size_t size = 3; size <= 5 && first + size <= characters.size(); ++size) {
        uint64_t hash = 0;
        for (const uint32_t character : std::span(characters).subspan(first, size))
          hash = (hash + character) * 0x9E3779B97F4A7C15;
        expected.push_back((hash >> 32) * kBuckets >> 32);
      }
    }
    std::vector<uint32_t> buckets = {7};
    add_ngram_buckets(spelling, kBuckets, buckets);
    ASSERT_EQ(buckets, expected) << spelling;
  }
}

TEST(Sentences, EndAtStopsAndLineBreaks) {
  EXPECT_THAT(split_sentences(" Hi Dr. Who!! It's 3.5 (really.) \"Why?\" he asked \r\n\r\nok。yes"),
              ElementsAre("Hi Dr. Who!!", "It's 3.5 (really.)", "\"Why?\"", "he asked", "ok。", "yes"));
  EXPECT_THAT(split_sentences("“No.” **Go.** <p>a<br />b</p>c"),
              ElementsAre("“No.”", "**Go.**", "<p>a<br />", "b</p>", "c"));
  EXPECT_THAT(split_sentences(" \n"), ElementsAre());
}

TEST(Sentences, PassagesAndWindowsLoseNothing) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const std::string text = test::any_text(random, 800);
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view passage = first_passage(rest, 64);
      ASSERT_TRUE(!passage.empty() && passage.size() <= 64);
      rest.remove_prefix(passage.size());
    }
    const Words words = words_of(text);
    std::vector<Window> windows;
    add_windows(text, words.all, /*whole=*/true, 0, windows);
    uint32_t covered = 0;
    for (const Window& window : windows) {
      ASSERT_TRUE(window.begin <= covered && window.end - window.begin <= kWindowWords);
      covered = window.end;
    }
    ASSERT_EQ(covered, words.all.size());
    ASSERT_EQ(windows.size() == 1, words.all.size() <= kWindowWords);
  }
}

}  // namespace
}  // namespace seemly::text
