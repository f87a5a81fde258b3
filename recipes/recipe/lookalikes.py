"""Finds innocent words that happen to contain a rude one, such as place names, by their word vectors."""

import re
from functools import cache

import numpy as np

from . import paths

_RUDE = (
    *("ass", "arse", "anal", "anus", "butt", "clit", "cock", "crap", "cum", "cunt", "dick", "dumb", "fuk", "hell"),
    *("hoe", "homo", "kill", "moron", "penis", "piss", "prick", "puss", "rape", "rapist", "scum", "sex", "shag"),
    *("shit", "slut", "suck", "tard", "tit", "turd", "twat", "wank", "whor"),
)
_ANCHORS = (
    *("asshole", "shit", "fuck", "cock", "porn", "sex", "idiot", "slut", "rape", "kill", "tits", "dumbass", "scum"),
    *("retard", "racist", "homosexual"),
)
_FURTHEST_COSINE = 0.2
_PER_RUDE_WORD = 150
_COMMON_WORDS = 30000
# Rare words that start or end like this are too often rude themselves.
_SUSPECT = re.compile(
    r"^(shit|slut|whor|suck|puss|sex|scum|piss|wank|cunt|clitor|bastard)|(tard|whore|shit|kin)s?$"
    r"|(.)\3\3"
)
_ENDINGS = {"", "y", "ie", "ier", "ery", "ed", "er", "ing", "in", "o", "a", "ish", "em"}


def _coined_from(rude: str, word: str, common: set[str]) -> bool:
    """Whether a rare word is a rude one stretched, inflected or compounded, which its vector may not show."""
    if word in common or rude not in word:
        return False
    parts = [part.removeprefix(rude[-1]).removesuffix("s") for part in word.split(rude, 1)] + word.split(rude, 1)
    plain = [part in _ENDINGS or (len(part) > 2 and part in common) for part in parts]
    return ((plain[0] or plain[2]) and (plain[1] or plain[3])) or bool(_SUSPECT.search(word))


@cache
def words() -> list[str]:
    contains = re.compile("|".join(_RUDE))
    vectors, common = {}, set()
    with (paths.work() / "vectors.vec").open(encoding="utf-8") as file:
        for rank, line in enumerate(file):
            word = line[: line.index(" ")]
            if rank < _COMMON_WORDS:
                common.add(word)
            if word in _ANCHORS or (len(word) > 4 and word.isascii() and word.isalpha() and contains.search(word)):
                vector = np.array(line.split()[1:], np.float32)
                vectors[word] = vector / np.linalg.norm(vector)
    anchors = np.array([vectors[word] for word in _ANCHORS])
    innocent = [
        word
        for word, vector in vectors.items()
        if (anchors @ vector).max() < _FURTHEST_COSINE and not any(_coined_from(rude, word, common) for rude in _RUDE)
    ]
    return sorted({word for rude in _RUDE for word in [w for w in innocent if rude in w][:_PER_RUDE_WORD]})
