"""Runs the examples of docs/python.md as they stand."""

import csv
import gzip
import json
import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import seemly


@pytest.fixture
def comments(texts, tmp_path):
    table = pa.table({"id": range(len(texts) + 1), "text": [*texts, None]})
    pq.write_table(table, tmp_path / "comments.parquet", row_group_size=1000)
    return table


def test_the_walk_through(example, python, labelled, tmp_path):
    for name in ("labelled.csv", "held-out.csv"):
        with (tmp_path / name).open("w") as file:
            csv.writer(file).writerows([("text", "label"), *zip(*labelled, strict=True)])
    headings = ["Python", "Classifiers", "Columns and data frames", "Training and evaluating"]
    assert float(python("".join(map(example, headings)), cwd=tmp_path)) > 0.9
    assert seemly.Classifier(tmp_path / "tuned.safetensors").score_names == seemly.Classifier().score_names


def test_the_moves_give_the_shapes_of_the_other_libraries(manual):
    moves = re.findall(r"^\| (?:Detoxify|alt-profanity-check).*`(seemly.+)` \|$", manual, re.MULTILINE)
    names = {"seemly": seemly, "text": "you idiot", "texts": ["you idiot", "hello"]}
    one, many, verdicts, likelihoods = (eval(move, names) for move in moves)
    assert one.keys() == many.keys() >= {"toxicity", "severe_toxicity", "insult", "threat", "identity_attack"}
    assert many["toxicity"][0] == one["toxicity"] > many["toxicity"][1]
    assert verdicts == [1, 0]
    assert 1 >= likelihoods[0] > likelihoods[1] >= 0


def test_parquet(example, comments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(example("A Parquet file"), {})
    scores = {f"seemly_{name}": values for name, values in seemly.scores(comments["text"].to_pylist()).items()}
    assert pq.read_table("scored.parquet").to_pydict() == {**comments.to_pydict(), **scores}


def test_hugging_face_datasets(example, python, comments, tmp_path):
    code = example("Hugging Face datasets") + "import json; print(json.dumps([scored.to_dict(), list(clean['id'])]))"
    scored, clean = json.loads(python(code, cwd=tmp_path, env={"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}))
    scores = seemly.scores(comments["text"].to_pylist(), ["flagged", "toxicity"])
    assert scored == {**comments.to_pydict(), **scores}
    assert clean == [row for row, flagged in enumerate(scores["flagged"]) if not flagged]


def test_datatrove(example, python, command, texts, tmp_path):
    (tmp_path / "shards").mkdir()
    for shard in (1, 2):
        rows = range(100 * shard, 100 * shard + 100)
        lines = (json.dumps({"id": str(row), "text": texts[row]}) + "\n" for row in rows)
        (tmp_path / f"shards/{shard}.jsonl").write_text("".join(lines))
    python(example("datatrove"), cwd=tmp_path, env={"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"})
    kept = b"".join(gzip.decompress(path.read_bytes()) for path in sorted((tmp_path / "clean").iterdir())).splitlines()
    expected = command("filter", *sorted((tmp_path / "shards").iterdir())).stdout.splitlines()
    assert 0 < len(expected) < 200
    assert [json.loads(line)["id"] for line in kept] == [json.loads(line)["id"] for line in expected]
