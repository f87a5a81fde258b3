import json
import os
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import seemly

PROBES = ["lee is a zorblax", "lee is a neighbour"]
SMALL = {"ngram_buckets": 100, "filters": 64, "epochs": 20}


def test_texts_and_labels_give_the_model_that_the_command_line_does(labelled, small_model, tmp_path, capsys):
    classifier = seemly.train(*labelled, output=tmp_path / "model", **SMALL)
    assert "Learning from 120 rows" in capsys.readouterr().err
    assert [result.flagged for result in classifier.classify(PROBES)] == [True, False]
    for other in (small_model, tmp_path / "model"):
        assert classifier.classify(PROBES) == seemly.Classifier(other).classify(PROBES)


def test_every_kind_of_data_gives_the_same_model(labelled, labelled_file, capsys):
    texts, labels = labelled
    table = {"text": [*texts, None, "unlabelled"], "label": [*labels, True, None]}
    expected = seemly.train(labelled_file, system="logistic", quiet=True).classify(PROBES)
    descriptors = os.listdir("/proc/self/fd")
    for arguments in [
        ([str(labelled_file)],),
        (table,),
        (pd.DataFrame(table),),
        (pd.DataFrame(table).convert_dtypes(),),
        (pl.DataFrame(table),),
        (pa.table(table),),
        (pa.table(table).to_pylist(),),
        (np.array(texts), np.array(labels, np.float32)),
        (pd.Series(texts), list(np.array(labels, int))),
    ]:
        assert seemly.train(*arguments, system="logistic", quiet=True).classify(PROBES) == expected
    assert capsys.readouterr().err == ""
    assert len(os.listdir("/proc/self/fd")) <= len(descriptors)


@pytest.mark.parametrize(("system", "options"), [("lstm", {"epochs": 2}), ("fasttext", {}), ("rules-a1", {})])
def test_other_systems_score_as_on_the_command_line(command, labelled, tmp_path, system, options):
    classifier = seemly.train(*labelled, system=system, output=tmp_path / "model", **options)
    lines = command("check", "--json", "--model", tmp_path / "model", *PROBES).stdout.splitlines()
    for result, line in zip(
        pickle.loads(pickle.dumps(classifier)).classify(PROBES), map(json.loads, lines), strict=True
    ):
        assert result.scores == pytest.approx(line["scores"], abs=1e-6)
        assert (result.flagged, result.reason) == (line["flagged"], line.get("reason"))


def test_several_labels_and_a_development_set(labelled):
    texts, labels = labelled
    table = {"rude": labels, "flagged": [text.startswith("kim") for text in texts]}
    classifier = seemly.train(texts, table, dev=(texts, table), flag={"rude": 0.5}, widths=[2, 3], **SMALL)
    assert classifier.thresholds == {"rude": 0.5, "flagged": None}
    scores = classifier.scores(["kim is a neighbour"])
    assert scores["flagged"] == [False] and scores["scores.flagged"][0] > 0.5


@pytest.mark.parametrize(("column", "score"), [("insult", "insult"), ("rude", "offensive")])
def test_a_lone_column_keeps_the_name_of_a_usual_score(labelled, column, score):
    texts, labels = labelled
    assert list(seemly.train(texts, {column: labels}, system="logistic", quiet=True).score_names) == [score]
    assert list(seemly.evaluate(texts, {column: labels})["heads"]) == [score]


def test_a_rival_is_not_quietly_measured_without_its_policy(labelled):
    with pytest.raises(TypeError, match="without a policy"):
        seemly.evaluate(*labelled, compare=seemly.Classifier(threshold=0.9))


def test_fine_tuning_starts_from_a_classifier(labelled, small_model):
    original = seemly.Classifier(small_model)
    tuned = seemly.train(labelled[0], [not label for label in labelled[1]], start_from=original, rate=0.01)
    assert tuned.classify(PROBES[0]).scores["offensive"] < original.classify(PROBES[0]).scores["offensive"]


def test_evaluation_gives_the_figures_of_the_command_line(command, labelled, labelled_file, small_model):
    expected = json.loads(command("eval", labelled_file, "--model", small_model, "--json").stdout)
    assert seemly.evaluate(labelled_file, model=small_model) == expected
    assert seemly.evaluate(*labelled, model=seemly.Classifier(small_model))["heads"] == expected["heads"]
    assert len(seemly.evaluate(*labelled, folds=3, system="logistic")["heads"]["offensive"]["fold_macro_f1"]) == 3


def test_a_classifier_is_evaluated_under_its_policy(labelled):
    never = dict.fromkeys(seemly.Classifier().score_names)
    policy = seemly.Policy({**never, "threat": 1}, block=["zorblax", 'a "qüoted"\\ 😀 one'])
    figures = seemly.evaluate(*labelled, model=seemly.Classifier(policy=policy), compare=seemly.Classifier())
    assert (
        figures["heads"]["offensive"]["accuracy"] == 1 > figures["heads"]["offensive"]["comparison"]["rival_macro_f1"]
    )


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        (("absent.csv",), {}, seemly.Error, "^absent.csv"),
        ((["hello", "you idiot"],), {}, seemly.UsageError, "pass their labels too"),
        ((["hello", "you idiot"], [0]), {}, seemly.UsageError, "text has 2, label has 1"),
        ((["hello", "there"], [0, 0]), {}, seemly.Error, "nothing to learn"),
        (([b"hello"], [0]), {}, TypeError, "decode them"),
        (("rows.csv", "insult"), {}, TypeError, "use label="),
        (
            ({"text": ["hello"], "label": [0], "w": ["heavy"]},),
            {"weight_column": "w"},
            seemly.Error,
            "^data.jsonl: line 1",
        ),
        ((["hello", "there"], np.eye(2)), {}, TypeError, "a named column for each score"),
        ((["hello", "there"], {"text": [0, 1]}), {}, seemly.UsageError, "called text"),
        ((7,), {}, TypeError, "expected a path"),
        ((["hello"], [0]), {"epoch": 3}, seemly.UsageError, "--epoch"),
        ((["hello"], [0]), {"system": "magic"}, seemly.UsageError, "no system 'magic'"),
    ],
)
def test_mistakes_are_explained(arguments, options, error, message):
    with pytest.raises(error, match=message):
        seemly.train(*arguments, **options)


def test_ctrl_c_stops_training_and_leaves_nothing(python, labelled_file, tmp_path):
    code = """
        import os, signal, sys
        import seemly

        class Interrupting:
            def write(self, message):
                os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.stderr = Interrupting()
        try:
            seemly.train(sys.argv[1], output="model", epochs=100_000, patience=0)
        except KeyboardInterrupt:
            sys.stderr = sys.__stderr__
            try:
                os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                print("stopped")
    """
    assert python(code, labelled_file, cwd=tmp_path, env={"TMPDIR": str(tmp_path)}) == "stopped\n"
    assert list(tmp_path.iterdir()) == []
