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
from typing import Any, TypeVar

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
Result = TypeVar("Result")
Job = Command | Callable[[], object]


class Seconds(float):
    """What a job returns if it has timed itself, so as to leave out its own setting up."""


def data() -> Path:
    if "SEEMLY_DATA" not in os.environ:
        sys.exit("Set SEEMLY_DATA to the folder of corpora; see docs/speed.md.")
    return Path(os.environ["SEEMLY_DATA"])


def olid_training() -> Path:
    return data() / "olid/olid-training-v1.0.tsv"


def olid_rows(name: str = "olid-training-v1.0.tsv") -> list[dict[str, str]]:
    with (data() / "olid" / name).open(encoding="utf-8", newline="") as file:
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


def seemly(*arguments: str | Path) -> list[str | Path]:
    return [PROGRAM, *arguments]


def output_of(command: Command) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def macro_figures(*arguments: str | Path) -> dict[str, Any]:
    """Of the one label that these arguments of `seemly eval` name."""
    (head,) = json.loads(output_of(seemly("eval", *arguments, "--json")))["heads"].values()
    return head["macro"]


def macro_f1(*arguments: str | Path) -> float:
    return macro_figures(*arguments, "--resamples", "20")["f1"]


def run(command: Command) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")


def seconds_of(job: Job) -> float:
    start = time.perf_counter()
    if not callable(job):
        run(job)
    elif isinstance(own := job(), Seconds):
        return own
    return time.perf_counter() - start


def race(jobs: Mapping[str, Job], rounds: int = 5) -> dict[str, float]:
    """Median seconds of each. They take turns, so that a machine's changing load falls on all alike."""
    times = [{name: seconds_of(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: statistics.median(turn[name] for turn in times) for name in jobs}


def peak_megabytes(command: Command) -> float:
    """GNU time measures it, since a child of this process would start out with this one's own peak."""
    with tempfile.NamedTemporaryFile("r") as figure:
        run(["/usr/bin/time", "-f", "%M", "-o", figure.name, *command])
        return int(figure.read()) * 1024 / 1e6


def report(name: str, figure: str, target: str = "") -> None:
    print(f"{name:<58} {figure:<36} {'target: ' + target if target else ''}".rstrip(), flush=True)


def chosen(parts: Sequence[Callable[[], Result]], names: Sequence[str]) -> list[Callable[[], Result]]:
    """The parts of a benchmark that these name, or all of them."""
    known = {part.__name__: part for part in parts}
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no part called {unknown[0]}; choose from {', '.join(known)}.")
    WORK.mkdir(parents=True, exist_ok=True)
    return [known[name] for name in names or known]
