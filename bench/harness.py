"""What the benchmarks share: inputs, timing beside a peer, peak memory and the report."""

import csv
import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("SEEMLY_PROGRAM", ROOT / "build/release/seemly"))
WORK = ROOT / "build/bench"
OLID_LEVELS = ["--label", "subtask_a", "--label", "subtask_b", "--label", "subtask_c"]

FOREIGN = {
    "Arabic": ("offenseval2020_ar/test_a_tweets.tsv", 1),
    "Danish": ("offenseval2020_da/test_a_tweets.tsv", 1),
    "German": ("germeval2018/germeval2018.test.txt", 0),
    "Greek": ("offenseval2020_el/test_a_tweets.tsv", 1),
    "Turkish": ("offenseval2020_tr/test_a_tweets.tsv", 1),
}

Command = Sequence[str | Path]


def data() -> Path:
    if "SEEMLY_DATA" not in os.environ:
        sys.exit("Set SEEMLY_DATA to the folder of corpora; see docs/speed.md.")
    return Path(os.environ["SEEMLY_DATA"])


def olid_training() -> Path:
    return data() / "olid/olid-training-v1.0.tsv"


def olid_rows() -> list[dict[str, str]]:
    with olid_training().open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def prepared(name: str, make: Callable[[Path], object]) -> Path:
    """An input that is made once and kept under build/bench."""
    path = WORK / name
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        draft = path.with_name("draft-" + name)
        make(draft)
        draft.rename(path)
    return path


def pool() -> Path:
    """The timing pool: every unlabelled message, one to a line."""

    def join(path: Path) -> None:
        with path.open("wb") as joined:
            for part in sorted(data().glob("pool_*/*.gz")):
                with gzip.open(part) as lines:
                    shutil.copyfileobj(lines, joined)

    return prepared("pool.txt", join)


def lines_of(path: Path) -> list[str]:
    return path.read_bytes().decode(errors="replace").split("\n")[:-1]


def foreign_texts() -> Iterator[tuple[str, list[str]]]:
    for language, (name, column) in FOREIGN.items():
        rows = [line.split("\t") for line in lines_of(data() / name)]
        yield language, [row[column] for row in rows if len(row) > column]


def fasttext_model() -> Path:
    """fastText with its default settings, trained on OLID's level A."""

    def train(path: Path) -> None:
        examples = path.with_suffix(".train")
        examples.write_text("".join(f"__label__{row['subtask_a']} {row['tweet']}\n" for row in olid_rows()))
        run(["fasttext", "supervised", "-input", examples, "-output", path.with_suffix(""), "-verbose", "0"])

    return prepared("fasttext.bin", train)


def seemly(*arguments: str | Path) -> list[str | Path]:
    return [PROGRAM, *arguments]


def output_of(command: Command) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def macro_f1(*arguments: str | Path) -> float:
    """Of the one label that these arguments of `seemly eval` name."""
    (head,) = json.loads(output_of(seemly("eval", *arguments, "--json", "--resamples", "20")))["heads"].values()
    return head["macro"]["f1"]


def run(command: Command) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")


def race(entrants: Mapping[str, Command | Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """Median seconds of each. They take turns, so that a machine's changing load falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for _ in range(rounds):
        for name, entrant in entrants.items():
            start = time.perf_counter()
            entrant() if callable(entrant) else run(entrant)
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def peak_megabytes(command: Command) -> float:
    """GNU time measures it, since a child of this process would start out with this one's own peak."""
    with tempfile.NamedTemporaryFile("r") as figure:
        run(["/usr/bin/time", "-f", "%M", "-o", figure.name, *command])
        return int(figure.read()) * 1024 / 1e6


def report(name: str, figure: str, target: str = "") -> None:
    print(f"{name:<58} {figure:<36} {'target: ' + target if target else ''}".rstrip(), flush=True)
