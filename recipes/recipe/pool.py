"""The texts that the teacher labels for the student, most valuable first."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from . import identities, splits
from .corpora import Example
from .texts import pieces

_ABUSIVE = ("olid", "civil", "gab", "edos", "davidson", "measuring", "hatexplain", "sbic", "paradetox", "jigsaw")
_FRAMES = ("you are a {}", "you {}", "he is such a {}", "they are all {}", "what a {}", "she is so {}", "{} people")


def _cut(example: Example, rng: random.Random) -> list[str]:
    """A short text whole; of a long one, a few sentences if it is clean and more if it is not."""
    distinct = list(dict.fromkeys(pieces(example.text)))
    wanted = 8 if max(example.labels.values(), default=0) > 0 else 2
    return distinct if len(distinct) <= wanted else rng.sample(distinct, wanted)


def _corpus(name: str) -> Iterator[str]:
    rng = random.Random(name)
    for example in splits.examples(name, "train"):
        yield from _cut(example, rng)


def _excerpts(names: tuple[str, ...], count: int, each: int) -> Iterator[str]:
    """Parts of texts, which show the student which words the teacher's judgement rests on."""
    rng = random.Random("excerpts")
    for name in names:
        for example in splits.examples(name, "train")[:count]:
            words = [word for word in example.text.split() if word != "@USER"][:64]
            for _ in range(each if len(words) > 5 else 0):
                length = rng.randint(3, min(20, len(words) - 2))
                begin = rng.randint(0, len(words) - length)
                yield " ".join(words[begin : begin + length])


def _vocabulary() -> Iterator[str]:
    """Words alone and in short frames, since most rude words are too rare in any corpus to be learnt there."""
    rng = random.Random("vocabulary")
    counts = Counter(
        word
        for name in _ABUSIVE
        for example in splits.examples(name, "train")
        for word in dict.fromkeys(re.findall(r"(?<![@#/\w])[a-z]{3,20}\b", example.text[:500].lower()))
    )
    for word, _ in counts.most_common(30000):
        if not identities.mentioned(word):  # alone, the teacher takes some of them for insults
            yield word
            yield rng.choice(_FRAMES).format(word)


def _reworded(name: str, each: int) -> Iterator[str]:
    """Texts with some words replaced by others of the corpus, so that no text can be known by its harmless words."""
    rng = random.Random("reworded")
    split = [[word for word in e.text.split() if word != "@USER"] for e in splits.examples(name, "train")]
    spare = [word for words in split for word in words]
    for words in split:
        for _ in range(each if len(words) > 3 else 0):
            begin = rng.randint(0, max(0, len(words) - 24))
            yield " ".join(rng.choice(spare) if rng.random() < 0.2 else word for word in words[begin : begin + 24])


_MADE: dict[str, Callable[[], Iterable[str]]] = {
    "olid_excerpts": partial(_excerpts, ("olid",), 20000, 3),
    "olid_reworded": partial(_reworded, "olid", 4),
    "vocabulary": _vocabulary,
}

# How many texts each source gives at most, which is set by the teacher's time.
SOURCES = {
    **{"olid": 12000, "perspective": 12000, "convabuse": 12000, "civil": 24000, "jigsaw": 24000, "gab": 24000},
    **{"goemotions": 24000, "ubuntu": 24000, "vocabulary": 30000, "sbic": 12000, "tweets": 12000},
    **{"olid_excerpts": 24000, "measuring": 24000, "dynahate": 36000, "paradetox": 12000, "davidson": 12000},
    **{"edos": 12000, "ruddit": 12000, "trac": 12000, "hatexplain": 12000},
}
# How many more are picked from the rest of each source, where a student is in doubt.
DOUBTFUL = {"olid_reworded": 18000, "tweets": 15000}
NAMES = tuple(SOURCES | DOUBTFUL)
CORPORA = tuple(name for name in NAMES if name not in _MADE)


def texts(source: str) -> list[str]:
    """Those that are labelled whatever a student makes of them."""
    distinct = dict.fromkeys(_MADE[source]() if source in _MADE else _corpus(source))
    usable = (text for text in distinct if text.strip() and not splits.held_out(text))
    return list(islice(usable, SOURCES.get(source, 0)))


def candidates(source: str) -> list[str]:
    """Every text that the source can give. Some may be held out."""
    if source in _MADE:
        return list(dict.fromkeys(_MADE[source]()))
    return list(dict.fromkeys(piece for example in splits.examples(source, "train") for piece in pieces(example.text)))
