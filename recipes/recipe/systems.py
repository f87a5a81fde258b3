"""The systems that are measured: a Seemly model through its command line, the teacher, and two peers."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import profanity_check

from . import blend, paths, shards, splits
from .intervals import Array
from .texts import key, pieces

# The label of each training corpus that comes closest to "abusive".
_FASTTEXT_LABELS = {
    **{"olid": "olid.offensive", "jigsaw": "jigsaw.toxic", "wikipedia": "jigsaw.toxic", "gab": "gab.hate"},
    **{"perspective": "perspective.toxicity", "dynahate": "dynahate.hate", "measuring": "measuring.hate"},
    **{"hatexplain": "hatexplain.abusive", "edos": "edos.sexist", "davidson": "davidson.offensive"},
    **{"convabuse": "convabuse.abusive", "sbic": "sbic.offensive", "paradetox": "paradetox.toxic"},
}


def _output(command: list[str | Path], given: str = "") -> list[str]:
    run = subprocess.run(command, input=given, capture_output=True, text=True)
    if run.returncode:
        raise SystemExit(f"{command[0]} failed: {run.stderr}")
    return run.stdout.split("\n")[:-1]


@dataclass(frozen=True)
class Seemly:
    program: Path
    model: Path

    def _classify(self, texts: list[str], *options: str) -> list[str]:
        records = "".join(json.dumps({"id": row, "text": text}) + "\n" for row, text in enumerate(texts))
        return _output([self.program, "classify", "--format", "jsonl", "--model", self.model, *options], records)

    def results(self, texts: list[str]) -> list[dict[str, Any]]:
        return [json.loads(line)["seemly"] for line in self._classify(texts, "--spans")]

    def flagged(self, texts: list[str]) -> Array:
        return np.array([result["flagged"] for result in self.results(texts)])

    def scores(self, texts: list[str], *names: str) -> Array:
        """A row for each text and a column for each name, or one score for each text."""
        table = np.array([[result["scores"][name] for name in names] for result in self.results(texts)])
        return table if len(names) > 1 else table[:, 0]

    def offenseval(self, texts: list[str], task: str) -> Array:
        return np.array([line.split(",")[1] for line in self._classify(texts, "--to", "offenseval", "--task", task)])


def teacher(texts: list[str], name: str) -> Array:
    """One of the teacher's heads, or one of the blended scores that the student learns."""
    judged = shards.stored()
    cut = [pieces(text) for text in texts]
    heads = blend.heads(np.array([judged[key(piece)].logits for text in cut for piece in text]))
    scores = heads[name] if name in heads else blend.scores(heads)[name]
    return np.maximum.reduceat(scores, np.cumsum([0, *map(len, cut)])[:-1])


def alt_profanity_check(texts: list[str]) -> Array:
    return np.asarray(profanity_check.predict_prob(texts))


def fasttext(texts: list[str]) -> Array:
    """fastText with word pairs, trained once on the gold labels of our training corpora."""

    def line(text: str) -> str:
        return " ".join("".join(c if c.isalnum() else f" {c} " for c in text.lower()).split()) + "\n"

    model = paths.work() / "fasttext"
    if not model.with_suffix(".bin").exists():
        rows = [
            f"__label__{example.labels[label] >= 0.5} {line(example.text)}"
            for corpus, label in _FASTTEXT_LABELS.items()
            for example in splits.examples(corpus, "train")
            if label in example.labels
        ]
        model.with_suffix(".txt").write_text("".join(sorted(rows, key=key)), encoding="utf-8")
        options = ["-wordNgrams", "2", "-dim", "32", "-minCount", "2", "-thread", "1", "-verbose", "0"]
        _output(["fasttext", "supervised", "-input", model.with_suffix(".txt"), "-output", model, *options])
    answers = _output(["fasttext", "predict-prob", model.with_suffix(".bin"), "-"], "".join(map(line, texts)))
    return np.array([float(p) if label == "__label__True" else 1 - float(p) for label, p in map(str.split, answers)])
