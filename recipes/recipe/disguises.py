"""Ways of disguising words, for measurement only: the trainer has its own."""

import random
import re
from collections.abc import Callable

Disguise = Callable[[str, random.Random], str]


def _swapped(plain: str, fancy: str) -> Disguise:
    table = dict(zip(plain, fancy, strict=True))

    def disguise(word: str, rng: random.Random) -> str:
        places = [at for at, letter in enumerate(word.lower()) if letter in table]
        chosen = rng.sample(places, (len(places) + 1) // 2)
        return "".join(table[letter.lower()] if at in chosen else letter for at, letter in enumerate(word))

    return disguise


def _inside(change: Callable[[str, random.Random], str]) -> Disguise:
    def disguise(word: str, rng: random.Random) -> str:
        at = rng.randrange(1, len(word) - 1)
        return word[:at] + change(word[at], rng) + word[at + 1 :]

    return disguise


def _styled(word: str, rng: random.Random) -> str:
    first = rng.choice((0xFF41, 0x1D41A, 0x1D4EA, 0x24D0, 0x1D5EE))  # full-width, bold, script, circled, sans-serif
    return "".join(chr(first + ord(letter) - ord("a")) for letter in word.lower())


_OF_A_WORD: dict[str, Disguise] = {
    "leetspeak": lambda word, rng: _swapped("aeiost", rng.choice(("431057", "@3!0$7")))(word, rng),
    "look-alike letters": _swapped("aceiopsuxyk", "\u0430\u0441\u0435\u0456\u03bf\u0440\u0455\u03c5\u0445\u0443\u03ba"),
    "styled letters": _styled,
    "zero-width characters": _inside(lambda letter, rng: letter + rng.choice("\u200b\u200c\u200d\u2060\u00ad")),
    "stretched letters": _inside(lambda letter, rng: letter * rng.randint(3, 6)),
    "spaced letters": lambda word, _: " ".join(word),
    "dotted letters": lambda word, rng: rng.choice(".-_").join(word),
    "masked letters": _inside(lambda _, rng: rng.choice("***#")),
    "user names": lambda word, rng: rng.choice(("xX_{}_Xx", "{}_99", "the_{}", "{}2004")).format(word),
    "emoji": lambda word, rng: rng.choice(("😀{}😀", "{}🔥", f"{word[:2]}✨{word[2:]}")).format(word),
}
KINDS = (*_OF_A_WORD, "words run together")


def disguised(text: str, spans: list[tuple[int, int]], kind: str, rng: random.Random) -> str:
    """Disguises every word in the spans, as an evader would, or two words of a text that has none."""
    words = list(re.finditer(r"(?<![@\w'’])[A-Za-z]{3,}(?![\w'’])", text))
    chosen = [word for word in words if any(begin < word.end() and word.start() < end for begin, end in spans)]
    for word in sorted(chosen or rng.sample(words, min(2, len(words))), key=lambda word: -word.start()):
        before, after = text[: word.start()], text[word.end() :]
        if kind in _OF_A_WORD:
            text = before + _OF_A_WORD[kind](word[0], rng) + after
        else:
            text = before.removesuffix(" ") + word[0] + after.removeprefix(" ")
    return text
