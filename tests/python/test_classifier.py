import ast
import copy
import gc
import json
import pickle
import sys
from pathlib import Path

import pytest
import seemly

INSULT = "naïve 😀 café, you are an idiot"


def to_six_decimals(value):
    return json.loads(json.dumps(value), parse_float=lambda digits: int(float(digits) * 1e6 + 0.5))


def test_results_are_those_of_the_command_line(command, texts):
    some = [INSULT, "Hello there. You are a stupid idiot. Good bye."] + [
        text for text in texts[:60] if "\0" not in text
    ]
    lines = command("check", "--json", "--sentences", "--", *some).stdout.splitlines()
    for result, line in zip(seemly.classify(some), lines, strict=True):
        sentences = [dict(zip(each.__match_args__, each, strict=True)) for each in result.sentences]
        ours = {**result.to_dict(), "sentences": sentences, "flagged_share": result.flagged_share}
        assert to_six_decimals(ours) == to_six_decimals(json.loads(line))


def test_spans_index_the_string():
    result = seemly.classify(INSULT)
    assert (result.flagged, result.target, result.unfamiliar, result.text) == (True, "individual", False, INSULT)
    assert "idiot" in result.spans[-1].text
    assert [INSULT[span.begin : span.end] for span in result.spans] == [span.text for span in result.spans]
    clean = seemly.classify("have a nice day")
    assert (clean.flagged, clean.target, clean.spans, clean.reason) == (False, None, [], None)


@pytest.mark.parametrize("threads", [1, None])
def test_many_texts_give_what_each_gives_alone(texts, threads):
    classifier = seemly.Classifier(threads=threads)
    results = classifier.classify(texts)
    assert results == [seemly.classify(text) for text in texts]
    assert {result.flagged for result in results} == {True, False}
    assert results[2] != results[3]
    assert classifier.censor(texts) == [seemly.censor(text) for text in texts]


def test_any_ordered_iterable_will_do():
    expected = seemly.classify(["hello", INSULT])
    for texts in (("hello", INSULT), iter(["hello", INSULT]), {1: "hello", 2: INSULT}.values()):
        assert seemly.classify(texts) == expected
    assert seemly.classify([]) == seemly.censor([]) == []
    assert seemly.classify(type("Text", (str,), {})(INSULT)) == expected[1]


def test_nulls_stay_nulls():
    assert seemly.classify(None) is seemly.classify(float("nan")) is seemly.censor(None) is None
    assert seemly.classify([None, INSULT, float("nan")]) == [None, seemly.classify(INSULT), None]
    assert seemly.censor([None, "", "hello"]) == [None, "", "hello"]


@pytest.mark.parametrize(
    ("texts", "error", "message"),
    [
        (7, TypeError, "the text is of type int; expected str"),
        (b"hello", TypeError, "decode it first"),
        (["hello", 0.5], TypeError, "index 1 is of type float"),
        ([["hello"]], TypeError, "index 0 is of type list"),
        ({"text": "hello"}, TypeError, "not a whole dict"),
        ({"hello"}, TypeError, "no order"),
        ("half \ud83d", ValueError, "the text holds a lone surrogate"),
        (["hello", "half \ud83d"], seemly.Error, "index 1 holds a lone surrogate"),
    ],
)
def test_what_is_not_text_is_refused(texts, error, message):
    for function in (seemly.classify, seemly.censor):
        with pytest.raises(error, match=message):
            function(texts)


def test_censoring_takes_the_options_of_the_command_line(command):
    for options, arguments in [
        ({}, []),
        ({"mask": "█", "keep_first": True}, ["--mask", "█", "--keep-first"]),
        ({"replacement": "[removed]"}, ["--replacement", "[removed]"]),
    ]:
        assert INSULT != seemly.censor(INSULT, **options) == command("censor", *arguments, stdin=INSULT).stdout.strip()
    assert seemly.censor(INSULT, replacement="") == seemly.censor(INSULT, replacement="|").replace("|", "")
    with pytest.raises(seemly.UsageError, match="cannot go with"):
        seemly.censor(INSULT, replacement="x", keep_first=True)


def test_a_policy_is_a_file_or_an_object(tmp_path):
    path = tmp_path / "policy.toml"
    path.write_text('allow = ["idiot"]\nblock = ["zorblax"]\n[thresholds]\nthreat = 0.3\ninsult = false\n')
    policy = seemly.Policy({"threat": 0.3, "insult": False}, allow=["idiot"], block=["zorblax"])
    assert seemly.Policy.load(path) == policy
    for given in (path, str(path), policy):
        classifier = seemly.Classifier(policy=given)
        assert classifier.policy == policy
        assert (classifier.thresholds["threat"], classifier.thresholds["insult"]) == (0.3, None)
        assert not classifier.classify("what an idiot").flagged
        assert classifier.classify("hello zorblax").to_dict()["blocked"]
        assert classifier.censor("hello zorblax") == "hello *******"
    assert seemly.Classifier(threshold=0).classify("hello").flagged


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: seemly.Classifier("absent.safetensors"), seemly.Error, "absent.safetensors cannot be read"),
        (lambda: seemly.Classifier(b"absent-\xff"), seemly.Error, "cannot be read"),
        (lambda: seemly.Classifier(__file__), seemly.Error, "not a Seemly model"),
        (lambda: seemly.Classifier(7), TypeError, "PathLike"),
        (lambda: seemly.Classifier(policy=__file__), seemly.Error, "line 1"),
        (lambda: seemly.Classifier(policy={"block": []}), TypeError, "expected a seemly.Policy"),
        (lambda: seemly.Classifier(policy=seemly.Policy({"rude": 0.5})), ValueError, "no score 'rude'"),
        (lambda: seemly.Classifier(threshold=80), ValueError, "from 0 to 1"),
        (lambda: seemly.Classifier(threads=0), ValueError, "1 or more"),
        (lambda: seemly.Policy(block="word"), TypeError, "a list of strings"),
        (lambda: seemly.Policy({"threat": "0.5"}), TypeError, "expected a number"),
        (lambda: seemly.Policy("policy.toml"), TypeError, "Policy.load"),
        (seemly.Result, TypeError, "cannot create"),
    ],
)
def test_bad_arguments_are_explained(make, error, message):
    with pytest.raises(error, match=message):
        make()


class Tagged(seemly.Classifier):
    def __init__(self, tag):
        super().__init__(threshold=0.3)
        self.tag = tag


def test_a_pickled_classifier_needs_none_of_its_files(small_model, tmp_path):
    seemly.Classifier(small_model).save(model := tmp_path / "model")
    assert model.read_bytes() == small_model.read_bytes()
    (policy := tmp_path / "policy.toml").write_text('block = ["kim"]')
    classifier = seemly.Classifier(model, policy, threshold=0.75)
    model.unlink()
    policy.unlink()
    restored = pickle.loads(pickle.dumps(classifier))
    texts = ["sam is a zorblax", "kim is a neighbour", "sam is a neighbour"]
    assert restored.classify(texts) == classifier.classify(texts)
    assert [result.flagged for result in restored.classify(texts)] == [True, True, False]
    assert restored.thresholds == {"offensive": 0.75}
    assert len(pickle.dumps(seemly.classify)) < 1000
    tagged = copy.deepcopy(Tagged("ours"))
    assert (type(tagged), tagged.tag, tagged.thresholds["offensive"]) == (Tagged, "ours", 0.3)


def test_a_result_outlives_its_classifier_and_pickles_without_it(small_model):
    result = seemly.Classifier(small_model).classify("sam is a zorblax")
    assert result.spans[-1].text == "zorblax"
    packed = pickle.dumps(result)
    assert len(packed) < 1000
    assert pickle.loads(packed) == result
    assert pickle.loads(packed).sentences == result.sentences != []
    assert "flagged=True" in repr(result) and "zorblax" not in repr(result)


def test_no_references_leak():
    text = "".join(["you ", "idiot"])

    def use():
        for _ in range(200):
            pickle.loads(pickle.dumps(seemly.classify([text, None]))), repr(seemly.classify(text))
            seemly.censor([text]), seemly.scores([text, None])
            with pytest.raises(TypeError):
                seemly.classify([text, 7])
        gc.collect()
        sys._clear_type_cache()
        return sys.getrefcount(text), sys.getallocatedblocks()

    (references, blocks), (references_after, blocks_after) = use(), use()
    assert references_after == references
    assert blocks_after - blocks < 50


def test_the_stubs_name_what_the_module_has():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    def declared(body):
        return public(node.name if hasattr(node, "name") else node.target.id for node in body if not is_bare(node))

    def is_bare(node):
        return isinstance(node, (ast.Expr, ast.ImportFrom))

    folder = Path(seemly.__file__).parent
    assert (folder / "py.typed").exists()
    stubs = ast.parse((folder / "_core.pyi").read_text()).body
    assert declared(stubs) == public(vars(seemly._core))
    for stub in (node for node in stubs if isinstance(node, ast.ClassDef)):
        real = getattr(seemly._core, stub.name)
        assert declared(stub.body) == public(getattr(real, "__match_args__", vars(real))), stub.name
