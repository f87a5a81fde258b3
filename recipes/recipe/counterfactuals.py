"""Edits real texts in ways whose effect on the label is known."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from . import grammar, identities
from .blend import CONDITIONAL
from .rows import Row
from .texts import WINDOW_WORDS

_ADJECTIVE = re.compile(rf"\b(?:{'|'.join(identities.USABLE)})(?= (?:people|m[ae]n|wom[ae]n|guys?|person)\b)", re.I)
_GROUP = re.compile(rf"\b(?:{'|'.join(filter(None, identities.USABLE.values()))})\b", re.I)
_PEOPLE = "friend|guy|man|woman|girl|boy|kid|person|brother|sister|family|dad|mom|son|daughter|dude|user|player|fan"
_PERSON = re.compile(rf"(?<=\b(?:my|he|ur|is| a) )(?=(?:{_PEOPLE})s?\b)|(?<= )(?=people\b)|\[NAME\]")
_WORD = re.compile(r"(?<!\S)[A-Za-z]{3,}\b(?!['’])")
_BETWEEN_WORDS = re.compile(r"(?<=[A-Za-z])(?<!@USER)(?<!@user) (?=[A-Za-z])")
_DECORATED_SHARE = 0.05


def _is_clean(row: Row) -> bool:
    return row.scores["offensive"] < 0.12 and row.spans == []


def _substituted(row: Row, match: re.Match[str], new: str) -> Row:
    """Replaces part of a text, moving the spans with it."""

    def moved(at: int) -> int:
        return at if at <= match.start() else max(at, match.end()) + len(new) - len(match[0])

    spans = row.spans and [(moved(begin), moved(end), score) for begin, end, score in row.spans]
    return replace(row, text=row.text[: match.start()] + new + row.text[match.end() :], spans=spans)


def _joined(first: Row, separator: str, second: Row) -> Row:
    """Two texts as one, which is as bad as the worse of them."""
    worse = max(first, second, key=lambda row: row.scores["offensive"])
    scores = {
        name: score if name in CONDITIONAL else max(first.scores[name], second.scores[name])
        for name, score in worse.scores.items()
        if name in CONDITIONAL or (name in first.scores and name in second.scores)
    }
    shift = len(first.text) + len(separator)
    spans = None
    if first.spans is not None and second.spans is not None:
        spans = first.spans + [(begin + shift, end + shift, score) for begin, end, score in second.spans]
    return Row(first.text + separator + second.text, scores, spans)


def identity_swaps(real: list[Row]) -> Iterator[Row]:
    """Which group a text names does not change whether it is an attack."""
    rng = random.Random("swaps")
    for row in real:
        if row.scores["offensive"] < 0.3 or row.scores["identity_attack"] > 0.7:
            if match := _ADJECTIVE.search(row.text):
                yield _substituted(row, match, grammar.expand("{identity}", rng))
            elif match := _GROUP.search(row.text):
                yield _substituted(row, match, grammar.expand("{group}", rng))
            elif _is_clean(row) and (match := _PERSON.search(row.text)):
                new = "({group}|(a|the|my|this) {identity} {person})" if match[0] else "({identity}|{abused_identity}) "
                for _ in range(2):
                    yield _substituted(row, match, grammar.expand(new, rng))


def with_names(row: Row, rng: random.Random) -> Row:
    """Puts names where a corpus has masked them."""
    while match := re.search(r"\[NAME\]", row.text):
        row = _substituted(row, match, grammar.expand("({name}|{name}|{name}|{name}|{unlucky_name})", rng))
    return row


def with_emoji(row: Row, rng: random.Random) -> Row:
    """Now and then puts emoji beside some words, the offending ones above all, which they do not soften."""
    if rng.random() > _DECORATED_SHARE:
        return row
    for word in reversed(list(_WORD.finditer(row.text))):
        marked = any(begin < word.end() and word.start() < end and score > 0.2 for begin, end, score in row.spans or [])
        for at in (word.end(), word.start()) if rng.random() < (0.8 if marked else 0.2) else ():
            if rng.random() < 0.7:
                emoji = grammar.expand("{emoji}", rng)
                spans = row.spans and [
                    (begin + len(emoji) * (begin >= at), end + len(emoji) * (end > at), score)
                    for begin, end, score in row.spans
                ]
                row = replace(row, text=row.text[:at] + emoji + row.text[at:], spans=spans)
    return row


def run_together(rows: list[Row], count: int) -> Iterator[Row]:
    """A text means the same without the spaces around its offending words, though the teacher cannot read it."""
    rng = random.Random("together")
    rude = [row for row in rows if row.scores["offensive"] > 0.8 and row.spans and len(row.text.split()) <= 20]
    for row in rng.sample(rude, count):
        marks = [(begin, end) for begin, end, score in row.spans or [] if score > 0.4]
        for space in reversed(list(_BETWEEN_WORDS.finditer(row.text))):
            if any(begin - 1 <= space.start() <= end for begin, end in marks) and rng.random() < 0.6:
                row = _substituted(row, space, "")
        yield row


def in_context(real: list[Row], written: list[Row], count: int) -> Iterator[Row]:
    """Friendly words around a text do not excuse it, and more harmless words do not make an offence."""
    rng = random.Random("context")
    clean = [row for row in real if _is_clean(row) and 3 <= len(row.text.split()) <= 30]
    rude = [row for row in real if row.scores["offensive"] > 0.6 and len(row.text.split()) <= 20]
    for _ in range(count):
        draw = rng.random()
        if draw < 0.07:
            template = rng.choice([("you [{swear_name}]", "insult_swearing"), ("you [({bad} |){fool}]", "insult")])
            text, spans = grammar.unmark(grammar.expand(template[0], rng))
            row = Row(text, grammar.scores(template[1]), spans)
        else:
            row = rng.choice(rude if draw < 0.3 else clean if draw < 0.42 else written)
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            first, second = rng.sample([row, rng.choice(clean)], 2)
            if len(first.text.split()) + len(second.text.split()) <= WINDOW_WORDS:
                row = _joined(first, rng.choice((" ", ", ", ". ")), second)
        yield row
