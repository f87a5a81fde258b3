import json
import os
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ODD_TEXTS = [
    "",
    " ",
    "idiot",
    "twelve bytes",
    "thirteen byte",
    "naïve 😀 idiot 😀",
    "ты дурак",
    "a\0b idiot",
    "x" * 9000,
]


@pytest.fixture(scope="session")
def command(seemly):
    """The program's fixture, under a name that leaves `seemly` to the package."""
    return seemly


@pytest.fixture(scope="session")
def texts():
    """Enough for several threads, and of both verdicts."""
    words = ["you", "are", "such", "an", "idiot", "a", "good", "friend", "stupid", "thanks", "café", "today", "🙂"]
    chance = random.Random(1)
    return ODD_TEXTS + [" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(3000)]


@pytest.fixture(scope="session")
def labelled():
    """Texts and labels in which only a made-up word offends."""
    pairs = [(name, word) for name in ("sam", "kim") for word in ("zorblax", "neighbour")]
    rows = [(f"{name} is a {word} {n}", word == "zorblax") for n in range(30) for name, word in pairs]
    return [text for text, _ in rows], [label for _, label in rows]


@pytest.fixture(scope="session")
def labelled_file(labelled, tmp_path_factory):
    path = tmp_path_factory.mktemp("labelled") / "rows.jsonl"
    path.write_text("".join(json.dumps({"text": t, "label": y}) + "\n" for t, y in zip(*labelled, strict=True)))
    return path


@pytest.fixture(scope="session")
def small_model(command, labelled_file):
    path = labelled_file.with_name("small.safetensors")
    command("train", labelled_file, "-o", path, "--ngram-buckets", 100, "--filters", 64, "--epochs", 20)
    return path


@pytest.fixture(scope="session")
def package_environment():
    import seemly

    return {**os.environ, "PYTHONPATH": str(Path(seemly.__file__).parents[1])}


@pytest.fixture(scope="session")
def python(package_environment):
    """Runs code in a new interpreter, which must end well, and gives its output."""

    def run(code, *arguments, cwd=None, env=None, timeout=120):
        done = subprocess.run(
            [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)],
            capture_output=True,
            text=True,
            cwd=cwd,
            env={**package_environment, **(env or {})},
            timeout=timeout,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def manual():
    return (Path(__file__).parents[2] / "docs/python.md").read_text()


@pytest.fixture(scope="session")
def example(manual):
    """The code under a heading of the manual."""
    return lambda heading: manual.split(f"# {heading}\n")[1].split("```python\n")[1].split("```")[0]
