"""Picks the texts that a student is least sure of, since it learns most from the teacher's scores for those."""

import random

import numpy as np

from . import paths, pool, splits
from .systems import Seemly
from .texts import key

_LONGEST_WORDS = 45


def pick(source: str, judged: set[int]) -> list[str]:
    """A random sample of the texts without scores that leans towards the doubtful, and the short, which cost less."""
    texts = [text for text in pool.candidates(source) if 0 < len(text.split()) <= _LONGEST_WORDS]
    texts = [text for text in texts if key(text) not in judged]
    scores = Seemly(paths.program(), paths.DEFAULT_MODEL).scores(texts, "offensive")
    weights = (scores * (1 - scores)) ** 2 / np.array([len(text.split()) + 8 for text in texts])
    rng = random.Random(source)
    order = np.argsort([-weight / rng.expovariate(1) for weight in weights])
    return [texts[at] for at in order[: pool.DOUBTFUL[source]] if not splits.held_out(texts[at])]
