"""The command line, C, C++, Python and HTTP are one classifier."""

import json
import struct
import subprocess

import pytest

TEXTS = [
    "you are an idiot",
    "have a nice day",
    "what a st00pid i d i o t 😀",
    "naïve café &amp; <b>friends</b> #BestDayEver",
    "добрый день",
    "Thanks for the help. " * 40 + "You are a moron.",
    "buy zorblax",
]


def as_float32(digits):
    return struct.unpack("f", struct.pack("f", float(digits)))[0]


def to_six_decimals(scores):
    return {name: int(score * 1e6 + 0.5) for name, score in scores.items()}


@pytest.mark.parametrize("policy", ["", 'allow = ["idiot"]\nblock = ["zorblax"]'], ids=["plain", "with lists"])
def test_every_interface_gives_identical_scores(seemly, serve, examples, request, tmp_path, policy):
    from seemly import Classifier  # The other tests here need no Python package.

    model = request.config.rootpath / "models/default.safetensors"
    (path := tmp_path / "policy.toml").write_text(policy)
    lines = "\n".join(TEXTS) + "\n"
    python = [(result.flagged, result.scores) for result in Classifier(policy=path).classify(TEXTS)]
    assert {flagged for flagged, _ in python} == {True, False}

    for language, program in examples.items():
        output = subprocess.check_output([program, model, path], input=lines, encoding="utf-8")
        header, *rows = (line.split("\t") for line in output.splitlines())
        bits = [(row[0] == "1", dict(zip(header[1:-1], map(as_float32, row[1:-1]), strict=True))) for row in rows]
        assert bits == python, language

    # JSON has six decimals.
    command_line = [json.loads(line) for line in seemly("classify", "--policy", path, stdin=lines).stdout.splitlines()]
    http = serve("--policy", path).ok("/v1/classify", {"texts": TEXTS})["results"]
    for results in (command_line, http):
        printed = [(result["flagged"], to_six_decimals(result["scores"])) for result in results]
        assert printed == [(flagged, to_six_decimals(scores)) for flagged, scores in python]
