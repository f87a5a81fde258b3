"""Has some first students label more texts for the last, since their mean is steadier than any one of them."""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from . import blend, paths, pool, rows, splits
from .rows import Row
from .systems import Seemly

LONGEST_WORDS = 40
MOST_FROM_A_SOURCE = 40000
RECOMBINED_ROWS = 400000
WEIGHT = 0.7
# Not Perspective's, which the students give calibrated.
SCORES = ("offensive", *blend.CONDITIONAL)


def _unused(known: set[str], rng: random.Random) -> Iterator[str]:
    """Real texts that the teacher had no time for."""
    for source in pool.NAMES:
        texts = [text for text in pool.candidates(source) if 0 < len(text.split()) <= LONGEST_WORDS]
        texts = [text for text in texts if text not in known]
        yield from rng.sample(texts, min(len(texts), MOST_FROM_A_SOURCE))


def _recombined(texts: list[str], rng: random.Random) -> Iterator[str]:
    """Words in company that no corpus gives them, which is where a single student's answer is a matter of chance."""
    split = [words for words in map(str.split, texts) if 2 < len(words) <= LONGEST_WORDS]

    def excerpt(longest: int) -> list[str]:
        words, length = rng.choice(split), rng.randint(2, longest)
        begin = rng.randint(0, max(0, len(words) - length))
        return words[begin : begin + length]

    for _ in range(RECOMBINED_ROWS // 2):
        yield " ".join(excerpt(9) + excerpt(9))
        yield " ".join(rng.choice(rng.choice(split)) if rng.random() < 0.25 else word for word in excerpt(24))


def _row(text: str, means: list[float]) -> Row:
    scores = dict(zip(SCORES, means, strict=True))
    described = scores["offensive"] >= blend.DESCRIBED_FROM
    return Row(text, scores if described else {"offensive": scores["offensive"]}, weight=WEIGHT)


def main(students: list[Path]) -> None:
    with (paths.work() / "train.jsonl").open(encoding="utf-8") as file:
        known = [json.loads(line)["text"] for line in file]
    rng, seen = random.Random("extend"), set(known)
    distinct = dict.fromkeys([*_unused(seen, rng), *_recombined(known, rng)])
    texts = [text for text in distinct if text not in seen and not splits.held_out(text)]
    print(f"{len(texts)} more texts")
    means = np.mean([Seemly(paths.program(), student).scores(texts, *SCORES) for student in students], 0)
    rows.write(paths.work() / "more.jsonl", map(_row, texts, means.tolist()), blend.SCORES)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
