"""Macro-F1 on OLID's test sets of the CNN with default options, and how well the integer engine follows it.

An argument names a file of pretrained vectors to try as well.
"""

import json
import re
import statistics
import sys
from pathlib import Path

from harness import OLID_LEVELS, WORK, data, lines_of, macro_f1, olid_rows, output_of, prepared, report, run, seemly

SEEDS = range(1, 6)


def training_file() -> Path:
    """OLID's training file without the few texts that are also in its test set."""
    tested = {line.split("\t")[1].strip() for line in lines_of(data() / "olid/testset-levela.tsv")}
    rows = [row for row in olid_rows() if row["tweet"].strip() not in tested]
    return prepared("olid-training.jsonl", lambda path: path.write_text("\n".join(map(json.dumps, rows))))


def test_figures(model: str | Path) -> list[float]:
    olid = data() / "olid"
    return [
        macro_f1(olid / f"testset-level{level}.tsv", "--gold", olid / f"labels-level{level}.csv", "--model", model)
        for level in "abc"
    ]


def train_and_test(title: str, target: str, *options: str) -> None:
    model = WORK / "olid.safetensors"
    figures: list[list[float]] = []
    agreements: list[float] = []
    for seed in SEEDS:
        run(seemly("train", training_file(), *OLID_LEVELS, *options, "--seed", str(seed), "-o", model))
        figures.append(test_figures(model))
        agreements += map(float, re.findall(r"integer_agreement +(\S+)", output_of(seemly("inspect", model))))
    means = " / ".join(f"{statistics.mean(level):.3f}" for level in zip(*figures, strict=True))
    report(f"{title}: A / B / C, mean of {len(SEEDS)} seeds", means, target)
    report(f"{title}: A by seed", " ".join(f"{levels[0]:.3f}" for levels in figures))
    report(f"{title}: integer and float answers agree, worst seed", f"{min(agreements):.2%}", "99.5%")


if __name__ == "__main__":
    train_and_test("random vectors", "0.75 on A")
    if len(sys.argv) > 1:
        train_and_test("pretrained vectors", "0.78 on A", "--vectors", sys.argv[1])
