"""Small stand-ins for the files that the manual's commands name."""

import csv
import gzip
import json
import random
import shutil

from manual import ROOT

KIND = ["the", "old", "garden", "is", "green", "today", "and", "quiet", "we", "like", "it", "Anna"]
RUDE = {"IND": "you idiot", "GRP": "they are morons", "OTH": "this stupid website", "NULL": "damn"}


def posts(count, seed):
    """Rows as OLID has them: an id, a text and its three levels."""
    chance = random.Random(seed)
    for place in range(count):
        text = " ".join(chance.choices(KIND, k=5))
        target = list(RUDE)[place // 2 % len(RUDE)]
        levels = ["OFF", "UNT" if target == "NULL" else "TIN", target] if place % 2 else ["NOT", "NULL", "NULL"]
        yield [seed * 1000 + place, f"{text} {RUDE[target]}" if place % 2 else text, *levels]


def write_table(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)


def write_olid(folder):
    folder.mkdir(exist_ok=True)
    header = ["id", "tweet", "subtask_a", "subtask_b", "subtask_c"]
    write_table(folder / "olid-training-v1.0.tsv", [header, *posts(64, seed=1)])
    for place, level in enumerate("abc", start=2):
        rows = [row for row in posts(32, seed=2) if row[place] != "NULL"]
        write_table(folder / f"testset-level{level}.tsv", [header[:2], *(row[:2] for row in rows)])
        write_table(folder / f"labels-level{level}.csv", [[row[0], row[place]] for row in rows])
    write_table(folder / "refined_ngram_dict.csv", [["ngram", "prophate"], ["stupid website", 0.5]])
    (folder / "bad-words.txt").write_text("idiot\nmorons\n")


def write_all(folder, terminal):
    shutil.copytree(ROOT / "policies", folder / "policies")
    write_olid(folder)
    write_olid(folder / "olid")
    for seed, name in enumerate(["comments", "decisions", "train", "dev", "test"], start=3):
        write_table(folder / f"{name}.csv", [["id", "text", "label"], *(row[:3] for row in posts(64, seed))])
    write_table(folder / "theirs.csv", [[row[0], "OFF"] for row in posts(64, seed)])
    write_table(folder / "submission.csv", [[row[0], "OFF"] for row in posts(32, seed=2)])

    texts = [row[1] for row in posts(40, seed=9)]
    for name in ("chat.txt", "chat.log"):
        (folder / name).write_text("".join(text + "\n" for text in texts))
    (folder / "export.json").write_text(json.dumps([{"post": {"body": text}} for text in texts]))
    (folder / "chat.json").write_text(json.dumps({"messages": [{"content": text} for text in texts]}))
    (folder / "shards").mkdir()
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    (folder / "shards/0.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (folder / "lib").mkdir()
    (folder / "lib/discourse_perspective.rb").write_text('DOMAIN = "https://commentanalyzer.googleapis.com"\n')

    terminal.run("seemly serve --feedback feedback.db")
    for place, text in enumerate(texts[:12]):
        terminal.run(f"curl localhost:8080/v1/feedback -d '{json.dumps({'text': text, 'flagged': place % 2 == 1})}'")
    for name in ("m", "new"):
        terminal.run(f"seemly train train.csv --system logistic -o {name}.safetensors")
