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


_MADE: dict[str, Callable[[], Iterable[str]]] = {
    "olid_excerpts": partial(_excerpts, ("olid",), 20000, 3),
    "vocabulary": _vocabulary,
}

# How many texts each source gives at most, which is set by the teacher's time.
SOURCES = {
    **{"olid": 12000, "perspective": 12000, "convabuse": 12000, "civil": 24000, "jigsaw": 24000, "gab": 24000},
    **{"goemotions": 24000, "ubuntu": 24000, "vocabulary": 12000, "sbic": 12000, "tweets": 12000},
    **{"olid_excerpts": 12000, "measuring": 12000, "dynahate": 12000, "paradetox": 12000, "davidson": 12000},
    **{"edos": 12000, "ruddit": 12000, "trac": 12000, "hatexplain": 12000},
}
CORPORA = tuple(name for name in SOURCES if name not in _MADE)


def texts(source: str) -> list[str]:
    distinct = dict.fromkeys(_MADE[source]() if source in _MADE else _corpus(source))
    return list(islice((text for text in distinct if text.strip() and not splits.held_out(text)), SOURCES[source]))
