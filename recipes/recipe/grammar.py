"""Expands the model-written templates in recipes/written into labelled rows."""

import random
import re
import string
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from . import identities, lookalikes, paths
from .corpora import Span
from .rows import Row

_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")
_ARTICLE = re.compile(r"\ba (?=\[?(?!eu)[aeio])")
_MARKED_SCORE = 0.7


@cache
def _written(name: str) -> dict[str, Any]:
    return tomllib.loads((paths.WRITTEN / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _entries(name: str) -> list[str]:
    return [entry.strip() for entry in _written("words")[name].split(",")]


def scores(kind: str) -> dict[str, float]:
    return dict(_written("scores")[kind])


def _draw(name: str, rng: random.Random) -> str:
    if name in ("identity", "group"):
        adjective = rng.choice(list(identities.OFTEN_ABUSED if rng.random() < 0.45 else identities.USABLE))
        if name == "identity":
            return adjective
        noun = identities.USABLE[adjective]
        return noun if noun and rng.random() < 0.6 else adjective + " {people}"
    if name == "abused_identity":
        return rng.choice(identities.MISUSED) if rng.random() < 0.5 else "{identity}"
    if name == "number":
        return "".join(rng.choices("0134578" if rng.random() < 0.6 else string.digits, k=rng.randint(1, 6)))
    if name == "gibberish":
        return "".join(rng.choices(string.ascii_lowercase + "123", k=rng.randint(5, 9)))
    if name == "lookalike":
        return rng.choice(lookalikes.words())
    return rng.choice(_entries(name))


def expand(template: str, rng: random.Random) -> str:
    while _CHOICE.search(template):
        template = _CHOICE.sub(lambda choices: rng.choice(choices[1].split("|")), template)
    while _SLOT.search(template):
        template = _SLOT.sub(lambda slot: _draw(slot[1], rng), template)
    return _ARTICLE.sub("an ", template)


def unmark(marked: str) -> tuple[str, list[Span]]:
    """Takes the brackets out of a text, and says where they were."""
    text, spans = "", []
    for index, part in enumerate(re.split(r"[\[\]]", marked)):
        if index % 2 and part:
            spans.append((len(text), len(text) + len(part), _MARKED_SCORE))
        text += part
    return text, spans


def _styled(text: str, rng: random.Random) -> str:
    """Varies what surrounds a sentence, alike for every kind, so that style gives no label away."""
    text = expand("({opener} |{opener}, |||||||)", rng) + text + expand("(.|.|!|...| {smile}| lol|||||)", rng)
    return text[0].upper() + text[1:] if rng.random() < 0.5 else text


def rows() -> Iterator[Row]:
    for file in ("harmless", "abusive"):
        for name, kind in _written(file).items():
            rng, templates = random.Random(name), kind["templates"].strip().splitlines()
            for _ in range(kind["count"]):
                text, spans = unmark(_styled(expand(rng.choice(templates), rng), rng))
                yield Row(text, scores(kind["scores"]), spans)
