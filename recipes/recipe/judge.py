"""Runs the exported teacher on one thread."""

import re
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime

from .corpora import Span
from .heads import HEADS
from .shards import Floats, Judgement, sigmoid
from .tokeniser import Tokeniser

_BATCH_TOKENS = 384
_WORDS_KEPT = 6
_WORD = re.compile(r"\w+(?:['’*]+\w+)*|[^\x00-\x7f]")
_GENERAL_HEADS = [HEADS.index(head) for head in ("olid.offensive", "perspective.toxicity", "jigsaw.toxic")]


def _toxic_words(text: str, places: list[int], scores: Floats) -> list[Span]:
    words = []
    for word in _WORD.finditer(text, 0, max(places) + 1):
        inside = [score for at, score in zip(places, scores.tolist(), strict=True) if word.start() <= at < word.end()]
        if inside and (mean := sum(inside) / len(inside)) >= 0.08:
            words.append((word.start(), word.end(), mean))
    return sorted(sorted(words, key=lambda word: -word[2])[:_WORDS_KEPT])


class Judge:
    def __init__(self, model: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # That fusion's kernel is slower than the two it replaces: it took a quarter of the time.
        self._session = onnxruntime.InferenceSession(model, options, disabled_optimizers=["SkipLayerNormFusion"])
        self._tokenise = Tokeniser()

    def __call__(self, texts: list[str]) -> list[Judgement]:
        tokens = [self._tokenise(text) for text in texts]
        lengths = [len(ids) for ids, _ in tokens]
        judgements = {}
        # A batch holds texts of one length, so nothing is spent on padding.
        for length, group in groupby(sorted(range(len(texts)), key=lengths.__getitem__), lengths.__getitem__):
            rows, size = list(group), _BATCH_TOKENS // length
            for batch in (rows[at : at + size] for at in range(0, len(rows), size)):
                ids = np.array([tokens[row][0] for row in batch])
                outputs = self._session.run(None, {"ids": ids, "mask": np.ones_like(ids)})
                for row, logits, token_logits in zip(batch, *outputs, strict=True):
                    clean = sigmoid(logits[_GENERAL_HEADS]).max() < 0.25
                    words = [] if clean else _toxic_words(texts[row], tokens[row][1], sigmoid(token_logits))
                    judgements[row] = Judgement(logits, words)
        return [judgements[row] for row in range(len(texts))]
