"""The papers' systems through `train`, `classify` and `reproduce`."""

import gzip
import json
import random
import re

import numpy as np
import pytest
from safetensors.numpy import load_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

LEARNED = ["lstm", "bilstm", "logistic", "fasttext"]
WORDS = ["sun", "rain", "tea", "walk", "σπίτι", "день", "road", "book", "they", "she"]


def olid_rows(count, seed):
    chance = random.Random(seed)
    for number in range(count):
        level_c = chance.choice(["IND", "GRP", "OTH", "NULL"])
        offensive = chance.random() < 0.4
        words = chance.choices(WORDS, k=6) + ["βλάκας"] * offensive
        chance.shuffle(words)
        labels = ["OFF", "UNT" if level_c == "NULL" else "TIN", level_c] if offensive else ["NOT", "NULL", "NULL"]
        yield [str(number), " ".join(words), *labels]


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A small likeness of OLID's folder, with a word list and word vectors."""
    path = tmp_path_factory.mktemp("olid")
    header = "id\ttweet\tsubtask_a\tsubtask_b\tsubtask_c"
    write_lines(path / "olid-training-v1.0.tsv", [header, *map("\t".join, olid_rows(600, 1))])
    for column, level in enumerate("abc", 2):
        rows = [row for row in olid_rows(100, 2) if row[column] != "NULL"]
        write_lines(path / f"testset-level{level}.tsv", ["id\ttweet", *(f"{row[0]}\t{row[1]}" for row in rows)])
        write_lines(path / f"labels-level{level}.csv", [f"{row[0]},{row[column]}" for row in rows])
    write_lines(path / "list.txt", ["numpty"])
    write_lines(path / "tiny.vec", [f"{word} {i % 3} {i % 2} {i / 9}" for i, word in enumerate([*WORDS, "βλάκας"])])
    return path


@pytest.fixture
def train(seemly, folder, tmp_path):
    def run(system, *options, name="model", status=0):
        data = folder / "olid-training-v1.0.tsv"
        done = seemly("train", data, "--system", system, *options, "-o", tmp_path / name, status=status)
        return tmp_path / name if status == 0 else done.stderr

    return run


@pytest.mark.parametrize("system", [*LEARNED, "rules-a1", "rules-a2", "rules-a3"])
def test_each_system_learns_saves_and_runs(seemly, folder, train, system):
    options = {"fasttext": ["--epochs", 20], "rules-a2": ["--lists", folder / "list.txt"]}
    options["rules-a3"] = options["rules-a2"]
    model = train(system, *options.get(system, []))
    assert model.read_bytes() == train(system, *options.get(system, []), "--threads", 1, name="again").read_bytes()
    assert load_file(model)["words"].size > 0
    assert system in seemly("inspect", model).stdout
    test = [folder / "testset-levela.tsv", "--gold", folder / "labels-levela.csv"]
    figures = json.loads(seemly("eval", *test, "--model", model, "--json").stdout)["heads"]["offensive"]
    assert figures["classes"]["OFF"]["recall"] > 0.9
    assert figures["macro"]["f1"] > (0.6 if system == "rules-a1" else 0.9)
    assert seemly("censor", "--model", model, stdin="tea ΒΛΆΚΑΣ\n").stdout == "tea ******\n"


@pytest.mark.parametrize(("system", "score"), [("rules-b2", "targeted"), ("rules-c", "group")])
def test_rules_give_their_reason(seemly, train, system, score):
    result = json.loads(seemly("classify", "--spans", "--model", train(system), stdin="look at them\n").stdout)
    assert (result["flagged"], result["scores"][score], result["reason"]) == (None, 1, 'plural pronoun: "them"')


@pytest.mark.parametrize("system", ["cnn", "bilstm"])
def test_starts_from_compressed_vectors(seemly, folder, train, tmp_path, system):
    packed = tmp_path / "tiny.vec.gz"
    packed.write_bytes(gzip.compress((folder / "tiny.vec").read_bytes()))
    model = train(system, "--vectors", packed, "--multichannel", "--epochs", 1)
    assert "11 words from tiny.vec.gz" in seemly("inspect", model).stdout


def test_logistic_regression_is_scikit_learns(seemly, folder, train):
    rows = list(olid_rows(600, 1))
    model = train("logistic", "--label", "subtask_a", "--cost", 0.5, "--dev", folder / "olid-training-v1.0.tsv")
    vectoriser = TfidfVectorizer(analyzer=str.split, sublinear_tf=True)
    theirs = LogisticRegression(C=0.5, solver="liblinear", class_weight="balanced")
    theirs.fit(vectoriser.fit_transform([row[1] for row in rows]), [row[2] for row in rows])
    texts = [row[1] for row in olid_rows(50, 3)] + ["unheard of"]
    lines = seemly("classify", "--model", model, stdin="\n".join(texts)).stdout.splitlines()
    ours = [json.loads(line)["scores"]["offensive"] for line in lines]
    np.testing.assert_allclose(ours, theirs.predict_proba(vectoriser.transform(texts))[:, 1], atol=1e-3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["svm"], "choose from cnn, lstm"),
        (["rules-a2"], "--lists"),
        (["logistic", "--epochs", 3], "--epochs means nothing to logistic"),
        (["cnn", "--cost", 3], "it is for --system logistic"),
        (["lstm", "--from", "default"], "--from means nothing"),
        (["lstm", "--units", 0], "from 1 to 1024"),
        (["fasttext", "--dimensions", 0], "from 1 to 1024"),
        (["rules-b1", "--label", "subtask_a"], "--label COLUMN=targeted"),
    ],
)
def test_wrong_usage(train, arguments, message):
    assert message in train(*arguments, status=2)


def test_missing_wordnet_is_an_error_of_ours(seemly, folder, tmp_path):
    arguments = [folder / "olid-training-v1.0.tsv", "--system", "rules-a3", "--lists", folder / "list.txt"]
    done = seemly("train", *arguments, "-o", tmp_path / "model", env={"WNSEARCHDIR": str(tmp_path)}, status=1)
    assert done.stderr.splitlines()[-1].startswith("seemly: WordNet's dictionary was not found")
    assert "WordNet library error" not in done.stderr
    assert done.stdout == ""


TITLES = [f"Table {number}" for number in (2, 3, 4, 5)] + ["Figure 2"]
TITLES += [f"Table {number}" for number in (1.1, 1.2, 1.3, 2.1, 2.2, 2.3, 3)]


def test_reproduce_marks_what_it_skips(seemly, folder):
    text = seemly("reproduce", folder, "--quick").stdout
    assert re.findall(r"^((?:Table|Figure) [\d.]+):", text, re.MULTILINE) == TITLES
    assert text.count("skipped: needs --vectors") == 3
    assert text.count("skipped: needs --lists") == 2
    offensive = sum(row[2] == "OFF" for row in olid_rows(600, 1))
    assert f" {offensive} (4400)" in text


def test_reproduce_uses_vectors_lists_and_seeds(seemly, folder):
    vectors = ["--vectors", folder / "tiny.vec", "--vectors", f"word2vec={folder / 'tiny.vec'}", "--stand-ins"]
    text = seemly("reproduce", folder, "--quick", *vectors, "--lists", folder / "list.txt", "--seeds", 2).stdout
    assert "skipped" not in text
    assert "mean of seeds 1 to 2" in text
    assert re.search(r"word2vec stand-in \(tiny.vec\) .* \(70.38\)", text)


def test_reproduce_names_a_missing_file(seemly, tmp_path):
    assert "has no olid-training-v1.0.tsv" in seemly("reproduce", tmp_path, status=1).stderr


@pytest.mark.parametrize(("system", "macro_f1"), [("all-not", 0.4189), ("all-off", 0.2182)])
def test_constant_baselines_give_the_published_figures(seemly, data, train, system, macro_f1):
    test = [data / "olid/testset-levela.tsv", "--gold", data / "olid/labels-levela.csv"]
    figures = json.loads(seemly("eval", *test, "--model", train(system), "--json").stdout)["heads"]["offensive"]
    assert round(figures["macro"]["f1"], 4) == macro_f1
