"""The teacher's scores on disk: a byte a score, keyed by a hash of the text, with no text."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import paths
from .corpora import Span
from .heads import HEADS
from .texts import KEY_BYTES, key

Floats: TypeAlias = NDArray[np.float32]

_STEPS_PER_LOGIT = 5
_LARGEST_LOGIT = 8


@dataclass
class Judgement:
    logits: Floats  # in the order of HEADS
    words: list[Span]  # the few most toxic words, unless the text is clearly clean


def sigmoid(logits: Floats) -> Floats:
    return (1 / (1 + np.exp(-logits))).astype(np.float32)


def write(source: str, texts: list[str], judgements: list[Judgement]) -> None:
    keys = b"".join(key(text).to_bytes(KEY_BYTES, "little") for text in texts)
    logits = np.clip([judgement.logits for judgement in judgements], -_LARGEST_LOGIT, _LARGEST_LOGIT)
    words = [(begin, end - begin, round(score * 50)) for j in judgements for begin, end, score in j.words]
    paths.SCORES.mkdir(exist_ok=True)
    partial = paths.SCORES / f"{source}-{key(keys.hex()) >> 24:06x}.partial"
    with partial.open("wb") as file:
        # Column by column, which compresses better.
        np.savez_compressed(
            file,
            keys=np.frombuffer(keys, np.uint8),
            logits=np.ascontiguousarray(np.round(logits.T * _STEPS_PER_LOGIT).astype(np.int8)),
            word_counts=np.array([len(judgement.words) for judgement in judgements], np.uint8),
            words=np.ascontiguousarray(np.array(words, np.uint16).reshape(-1, 3).T),
        )
    partial.replace(partial.with_suffix(".npz"))


@cache
def stored() -> dict[int, Judgement]:
    """Every judgement made so far, by the key of its text."""
    judgements = {}
    for path in sorted(paths.SCORES.glob("*.npz")):
        with np.load(path) as shard:
            keys = shard["keys"].tobytes()
            logits = shard["logits"].T.astype(np.float32) / _STEPS_PER_LOGIT
            words = [(begin, begin + length, score / 50) for begin, length, score in shard["words"].T.tolist()]
            bounds = [0, *np.cumsum(shard["word_counts"], dtype=int).tolist()]
        if logits.shape[1] != len(HEADS):
            raise SystemExit(f"{path} was made for other heads: delete the shards and label again")
        for row in range(len(logits)):
            text_key = int.from_bytes(keys[row * KEY_BYTES : (row + 1) * KEY_BYTES], "little")
            judgements[text_key] = Judgement(logits[row], words[bounds[row] : bounds[row + 1]])
    return judgements
