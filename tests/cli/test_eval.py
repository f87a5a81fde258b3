"""`seemly eval`, with scikit-learn as the judge of its figures."""

import csv
import json
import random
from html.parser import HTMLParser

import pytest
from sklearn import metrics

CUES = {"IND": "he", "GRP": "they", "OTH": "that"}
LEVELS = ["--label", "subtask_a", "--label", "subtask_b", "--label", "subtask_c"]


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)
    return path


def noisy_rows(count, seed):
    """Rows in OLID's layout whose words hint at the labels, so that a model is often but not always right."""
    chance = random.Random(seed)
    rows = [["id", "tweet", "subtask_a", "subtask_b", "subtask_c"]]
    for number in range(count):
        offensive, target = chance.random() < 0.5, chance.choice([*CUES, None])
        words = [f"w{chance.randrange(40)}" for _ in range(5)]
        words += ["dolt"] * (chance.random() < (0.7 if offensive else 0.15))
        words += [CUES.get(target, "oh") if chance.random() < 0.7 else chance.choice(list(CUES.values()))]
        labels = ["OFF", "TIN" if target else "UNT", target or "NULL"] if offensive else ["NOT", "NULL", "NULL"]
        rows.append([str(1000 + number), " ".join(words), *labels])
    return rows


ROWS = noisy_rows(300, seed=2)
GOLD = [row[2] for row in ROWS[1:]]


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    return write_table(tmp_path_factory.mktemp("eval") / "test.tsv", ROWS)


@pytest.fixture(scope="module")
def model(seemly, labelled):
    path = labelled.with_name("model.safetensors")
    training = write_table(labelled.with_name("training.tsv"), noisy_rows(600, seed=1))
    seemly("train", training, *LEVELS, "--system", "logistic", "-o", path)
    return path


@pytest.fixture(scope="module")
def level_a(seemly, labelled):
    def run(*options):
        done = seemly("eval", labelled, "--label", "subtask_a", "--json", *options)
        return json.loads(done.stdout)["heads"]["offensive"]

    return run


@pytest.fixture(scope="module")
def results(seemly, labelled, model):
    return seemly("classify", labelled, "--model", model, "--to", "jsonl").stdout


@pytest.mark.parametrize(
    ("head", "task", "scores"),
    [
        ("offensive", "a", {"OFF": "offensive"}),
        ("targeted", "b", {"TIN": "targeted"}),
        ("target", "c", {"IND": "individual", "GRP": "group", "OTH": "other"}),
    ],
)
def test_figures_are_those_of_scikit_learn(seemly, labelled, model, results, head, task, scores):
    ours = json.loads(seemly("eval", labelled, *LEVELS, "--model", model, "--json").stdout)["heads"][head]
    lines = seemly("classify", labelled, "--model", model, "--to", "offenseval", "--task", task).stdout.splitlines()
    column = 2 + "abc".index(task)
    gold, predicted, given = zip(
        *[
            (row[column], line.split(",")[1], json.loads(result)["seemly"]["scores"])
            for row, line, result in zip(ROWS[1:], lines, results.splitlines(), strict=True)
            if row[column] != "NULL"
        ],
        strict=True,
    )
    theirs = metrics.classification_report(gold, predicted, output_dict=True)
    for name, line in {**ours["classes"], "macro avg": ours["macro"], "weighted avg": ours["weighted"]}.items():
        assert [line[key] for key in ("precision", "recall", "f1", "support")] == pytest.approx(
            list(theirs[name].values())
        )
        assert line["f1_interval"][0] < line["f1"] < line["f1_interval"][1]
    assert ours["accuracy"] == pytest.approx(theirs["accuracy"])
    assert ours["confusion"] == metrics.confusion_matrix(gold, predicted, labels=list(ours["classes"])).tolist()
    areas = [
        metrics.roc_auc_score([label == name for label in gold], [row[score] for row in given])
        for name, score in scores.items()
    ]
    assert ours["roc_auc"] == pytest.approx(sum(areas) / len(areas), abs=1e-3)  # classify rounds its scores.


def test_text_shows_the_same_figures(seemly, labelled, model, level_a):
    text = seemly("eval", labelled, "--label", "subtask_a", "--model", model).stdout
    ours = level_a("--model", model)
    for figure in (ours["macro"]["f1"], ours["classes"]["OFF"]["recall"], ours["accuracy"], ours["roc_auc"]):
        assert f"{figure:.4f} [" in text


def test_gold_is_joined_on_id(seemly, model, level_a, tmp_path):
    texts = write_table(tmp_path / "texts.tsv", [row[:2] for row in ROWS])
    gold = write_table(tmp_path / "gold.csv", [[row[0], row[2]] for row in reversed(ROWS[1:])])
    joined = json.loads(seemly("eval", texts, "--gold", gold, "--model", model, "--json").stdout)
    assert joined["heads"]["offensive"] == level_a("--model", model)


def test_level_a_is_the_verdict_under_the_policy(model, level_a, tmp_path):
    assert level_a("--model", model, "--threshold", "0")["classes"]["OFF"]["recall"] == 1
    (tmp_path / "policy.toml").write_text(f"block = {[f'w{number}' for number in range(40)]}")
    assert level_a("--model", model, "--policy", tmp_path / "policy.toml")["classes"]["NOT"]["recall"] == 0


def test_the_threshold_for_a_precision_delivers_it(model, level_a):
    found = level_a("--model", model, "--precision", "0.85")["precision_search"]
    at_threshold = level_a("--model", model, "--threshold", found["threshold"])["classes"]["OFF"]
    assert at_threshold["precision"] == found["precision"] >= 0.85
    assert at_threshold["recall"] == found["recall"] > 0


@pytest.mark.parametrize("ending", ["jsonl", "csv", "tsv"])
@pytest.mark.parametrize("source", ["table", "lines"])
def test_scores_what_classify_wrote(seemly, labelled, model, level_a, tmp_path, source, ending):
    (tmp_path / "texts.txt").write_text("".join(row[1] + "\n" for row in ROWS[1:]))
    texts = labelled if source == "table" else tmp_path / "texts.txt"
    seemly("classify", texts, "--model", model, "--to", ending, "-o", tmp_path / f"out.{ending}")
    from_file, from_model = level_a("--predictions", tmp_path / f"out.{ending}"), level_a("--model", model)
    assert from_file["confusion"] == from_model["confusion"]
    assert from_file["roc_auc"] == pytest.approx(from_model["roc_auc"], abs=1e-3)


GUESSES = [random.Random(row[0]).random() * 0.7 + 0.3 * (row[2] == "OFF") for row in ROWS[1:]]
GUESSED = ["OFF" if guess >= 0.5 else "NOT" for guess in GUESSES]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("ids.csv", [[row[0], label] for row, label in zip(ROWS[1:], GUESSED, strict=True)][::-1]),
        ("header.tsv", [["id", "label"], *([row[0], label] for row, label in zip(ROWS[1:], GUESSED, strict=True))]),
        ("beside.csv", [[*row, label] for row, label in zip(ROWS, ["prediction", *GUESSED], strict=True)]),
        ("gold.csv", [["offensive", "pred"], *zip(GOLD, GUESSED, strict=True)]),
        ("digits.txt", [[int(label == "OFF")] for label in GUESSED]),
        ("named.csv", [["prediction"], *([label] for label in GUESSED)]),
        ("scores.txt", [[guess] for guess in GUESSES]),
    ],
)
def test_scores_another_systems_predictions(level_a, tmp_path, name, rows):
    ours = level_a("--predictions", write_table(tmp_path / name, rows))
    assert ours["confusion"] == metrics.confusion_matrix(GOLD, GUESSED).tolist()
    assert ours["roc_auc"] == (pytest.approx(metrics.roc_auc_score(GOLD, GUESSES)) if name == "scores.txt" else None)


def test_scores_predicted_classes(seemly, labelled, tmp_path):
    predictions = write_table(tmp_path / "c.csv", [[row[0], "GRP"] for row in ROWS[1:]])
    done = seemly("eval", labelled, "--label", "subtask_c", "--predictions", predictions, "--json")
    assert [line["recall"] for line in json.loads(done.stdout)["heads"]["target"]["classes"].values()] == [0, 1, 0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[row[0], "OFF"] for row in ROWS[2:]], "no prediction for the id '1000'"),
        ([["OFF"]] * 299, "299 predictions for 300"),
        ([[row[0], "IND"] for row in ROWS[1:]], "expected OFF and NOT"),
        ([[row[0], "" if row[0] == "1004" else "OFF"] for row in ROWS[1:]], "line 5: the prediction is empty"),
        ([["1000", "OFF"], ["1000", "NOT"]], "same id"),
        ([], "no predictions"),
    ],
)
def test_refuses_predictions_that_do_not_fit(seemly, labelled, tmp_path, rows, message):
    predictions = write_table(tmp_path / "bad.csv", rows)
    assert message in seemly("eval", labelled, "--label", "subtask_a", "--predictions", predictions, status=1).stderr


def test_compares_two_systems(model, level_a, tmp_path):
    assert level_a("--model", model, "--compare", model)["comparison"]["p_value"] == 1
    all_off = write_table(tmp_path / "all.txt", [["OFF"]] * len(GOLD))
    ours = level_a("--model", model, "--compare-predictions", all_off)
    rival = metrics.f1_score(GOLD, ["OFF"] * len(GOLD), average="macro")
    assert ours["comparison"]["difference"] == pytest.approx(ours["macro"]["f1"] - rival)
    assert ours["comparison"]["p_value"] < 0.01 < ours["comparison"]["difference_interval"][0]


def test_cross_validation_answers_each_row_once_on_any_threads(level_a):
    ours = level_a("--folds", 3, "--system", "lstm", "--units", 8, "--epochs", 20, "--threads", 2)
    assert ours == level_a("--folds", 3, "--system", "lstm", "--units", 8, "--epochs", 20, "--threads", 1)
    assert len(ours["fold_macro_f1"]) == 3
    assert [sum(row) for row in ours["confusion"]] == [GOLD.count("NOT"), GOLD.count("OFF")]
    assert ours["roc_auc"] > 0.65


def test_cross_validation_cannot_remember_its_rows(seemly, tmp_path):
    chance = random.Random(3)
    rows = [["text", "label"], *([f"only{number} here{number}", chance.randrange(2)] for number in range(400))]
    done = seemly("eval", write_table(tmp_path / "noise.csv", rows), "--folds", 4, "--system", "logistic", "--json")
    assert json.loads(done.stdout)["heads"]["offensive"]["accuracy"] < 0.6


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def test_report_is_one_page_in_which_texts_stay_text(seemly, model, tmp_path):
    text = "dolt dolt dolt </td><script>alert(1)</script> <img src=x> &amp; é"
    rows = write_table(tmp_path / "<i>rows.tsv", [*ROWS, ["<u>", text, "NOT", "NULL", "NULL"]])
    seemly("eval", rows, *LEVELS, "--model", model, "--threshold", "0", "--report", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert page.tags.count("svg") == 6
    assert text in page.text
    assert not {"script", "img", "i", "u", "link"} & set(page.tags)
    assert not {"src", "href"} & page.attributes


@pytest.mark.parametrize(
    "options",
    [
        ["--system", "logistic"],
        ["--epochs", "2"],
        ["--folds", "1"],
        ["--folds", "2", "--model", "default"],
        ["--folds", "2", "--system", "logistic", "--units", "4"],
        ["--precision", "90"],
        ["--precision", "nan"],
        ["-o", "same", "--report", "./same"],
    ],
)
def test_wrong_usage(seemly, labelled, options):
    assert seemly("eval", labelled, *options, status=2).stdout == ""


def test_never_overwrites_an_input(seemly, labelled):
    assert "overwrite" in seemly("eval", labelled, "--report", labelled, status=2).stderr


def test_names_the_question_that_a_model_cannot_answer(seemly, labelled, model):
    done = seemly("eval", labelled, "--label", "subtask_a=spam", "--model", model, status=1)
    assert "spam" in done.stderr and "offensive (yes/no)" in done.stderr


def test_passes_over_found_labels_that_the_model_lacks(seemly, labelled, model, tmp_path):
    seemly("train", labelled, "--system", "rules-c", "-o", tmp_path / "c")
    done = seemly("eval", labelled, "--model", model, "--compare", tmp_path / "c", "--json")
    assert list(json.loads(done.stdout)["heads"]) == ["target"]


@pytest.mark.parametrize("predictions", ["7,NOT\n30,OFF\n4,OFF\n", "OFF\nNOT\nOFF\n"])
def test_predictions_need_no_texts(seemly, tmp_path, predictions):
    (tmp_path / "gold.csv").write_text("30,OFF\n7,NOT\n4,NOT\n")
    (tmp_path / "ours.csv").write_text(predictions)
    done = seemly("eval", "--gold", tmp_path / "gold.csv", "--predictions", tmp_path / "ours.csv", "--json")
    assert json.loads(done.stdout)["heads"]["offensive"]["confusion"] == [[1, 1], [0, 1]]
