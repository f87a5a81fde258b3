"""fastText's command line, as Debian builds it and from PyPI's source for this CPU."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from costs import Entrant
from harness import Command, olid_rows, prepared, run
from inputs import Input

RELEASE = "fasttext==0.9.3"
# Those of its own Makefile.
FLAGS = ["-std=c++17", "-pthread", "-O3", "-funroll-loops", "-DNDEBUG", "-march=native"]
# The best of a few settings on a tenth of OLID's training file.
TUNED = {"fastText": "-epoch 10", "fastText with subwords": "-minn 3 -maxn 5 -dim 32 -bucket 500000 -lr 0.5"}


def native_program() -> Path:
    def build(path: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            run([sys.executable, "-m", "pip", "download", RELEASE, "--no-binary=fasttext", "--no-deps", "-d", folder])
            run(["tar", "-xf", *Path(folder).iterdir(), "-C", folder])
            run(["c++", *FLAGS, *Path(folder).glob("*/src/*.cc"), "-o", path])

    return prepared("fasttext-native", build)


def training(rows: Iterable[dict[str, str]], model: Path, *options: str) -> Command:
    """The command that learns level A from rows like OLID's."""
    examples = model.with_suffix(".train")
    examples.write_text("".join(f"__label__{row['subtask_a']} {row['tweet']}\n" for row in rows))
    return ["fasttext", "supervised", "-input", examples, "-output", model.with_suffix(""), "-verbose", "0", *options]


def fasttext_model() -> Path:
    """With its default settings, trained on OLID's level A."""
    return prepared("fasttext.bin", lambda path: run(training(olid_rows(), path)))


def with_defaults(name: str, program: str | Path) -> Entrant:
    return Entrant(name, lambda given: [program, "predict-prob", fasttext_model(), given.file()])


def debians() -> Entrant:
    return with_defaults("fastText, Debian's", "fasttext")


def pypis() -> Entrant:
    return with_defaults("fastText, built for this CPU", native_program())


def tidied(text: str) -> str:
    return " ".join(re.findall(r"\w+|\S", text.lower()))


def tuned(name: str) -> Entrant:
    """At its best: built for this CPU, and given text that was tidied beforehand."""
    rows = (row | {"tweet": tidied(row["tweet"])} for row in olid_rows())
    model = prepared(
        f"tuned-{name.replace(' ', '-')}.bin", lambda path: run(training(rows, path, *TUNED[name].split()))
    )

    def job(given: Input) -> Command:
        tidy = Input(f"{given.name} tidied", lambda: list(map(tidied, given.texts)))
        return [native_program(), "predict-prob", model, tidy.file()]

    def flags(texts: list[str]) -> list[bool]:
        lines = "".join(tidied(text) + "\n" for text in texts)
        labels = subprocess.check_output([native_program(), "predict", model, "-"], input=lines, text=True)
        return [label == "__label__OFF" for label in labels.splitlines()]

    return Entrant(name, job, flags=flags)
