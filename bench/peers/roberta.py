"""A BERT-class model: the recipe's teacher, RoBERTa-base in 8-bit ONNX.

Its verdicts come from its committed scores. Its time does not depend on what it has learnt, so the network that is
timed is the same one before fine-tuning, which spares an hour's training.
"""

import sys
import warnings
from pathlib import Path

from costs import Entrant, warm
from harness import ROOT, Job, prepared
from inputs import Input

sys.path.append(str(ROOT / "recipes"))


def convert(path: Path) -> None:
    from recipe import export, teacher

    exact = path.with_suffix(".exact")
    with warnings.catch_warnings(action="ignore"):
        export.convert(teacher.Teacher(attention="eager").eval(), exact, path)
    exact.unlink()


def roberta() -> Entrant:
    from recipe import accuracy, judge, texts

    network = judge.Judge(prepared("roberta.onnx", convert))

    def job(given: Input) -> Job:
        pieces = [piece for text in given.texts for piece in texts.pieces(text)]
        return warm(lambda: network(pieces))

    return Entrant("RoBERTa-base", job, 3000, lambda tweets: list(accuracy.teacher_on_olid(tweets, "a") == "OFF"))
