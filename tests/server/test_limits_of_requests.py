"""The limits on one request from both sides. Those on bodies, headers and connections are in test_operation.py."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

MIB = 1 << 20
ANALYZE = "/v1alpha1/comments:analyze"


def padded(size, **more):
    return {"text": " " * (size - len(json.dumps({"text": "", **more}))), **more}


def comment(text, **more):
    return {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}, **more}


@pytest.mark.parametrize(
    ("path", "body_of", "most", "status"),
    [
        ("/v1/classify", lambda count: {"texts": ["a"] * count}, 10_000, 400),
        ("/v1/classify", lambda size: padded(size, sentences=True), MIB, 413),
        ("/v1/classify", lambda count: {"text": "idiot. " * count}, 200_000, 413),
        ("/v1/censor", lambda size: {"text": "idiot", "replacement": "é" * size}, 16, 400),
        (ANALYZE, lambda size: comment("a" * size, languages=["en"]), 20_480, 400),
        (ANALYZE, lambda count: comment("a", languages=["en"] * count), 100, 400),
    ],
)
def test_both_sides(server, path, body_of, most, status):
    assert [server.send(path, body_of(size))[0] for size in (most, most + 1)] == [200, status]


def test_results_of_a_file(server):
    def send(rows):
        return server.send("/v1/classify-file?format=lines", gzip.compress((b"a" + b" " * 4000 + b"\n") * rows, 1))

    most = 48 * MIB // len(send(1)[1])
    assert [send(rows)[0] for rows in (most, most + 1)] == [200, 413]


def test_feedback_goes_on_in_a_file_of_format_1(serve, tmp_path):
    server = serve("--feedback", shutil.copy(Path(__file__).parents[1] / "fixtures/format1/feedback.db", tmp_path))
    assert [entry["id"] for entry in server.ok("/v1/feedback")["entries"]] == [1, 3, 4, 5]
    assert server.ok("/v1/feedback", {"text": "a" * MIB, "flagged": False}) == {"id": 7}  # 6 was deleted.
    assert server.send("/v1/feedback", {"text": "a" * (MIB + 1), "flagged": False})[0] == 400
