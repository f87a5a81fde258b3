"""Keys for texts, and the pieces into which a long text is cut."""

import hashlib
import re

KEY_BYTES = 6
WINDOW_WORDS = 64  # the engine scores up to this many words as one window

_MENTION_OR_LINK = re.compile(r"@\w+|https?://\S+|\[(?:USER|URL|NAME)\]|<user>|\bURL\b|\bhttp\b|&#?\w+;")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\s*\n\s*")


def key(text: str) -> int:
    """Identifies exactly this text."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=KEY_BYTES).digest(), "little")


def normalised(text: str) -> str:
    """Lower-cased letters and digits, without mentions or links."""
    return _NOT_ALPHANUMERIC.sub("", _MENTION_OR_LINK.sub("", text).lower())


def loose_key(text: str) -> int:
    """Identifies a text however a corpus cased, punctuated or anonymised it."""
    return key(normalised(text) or text.strip())


def fraction(text: str, salt: str) -> float:
    """A fixed pseudo-random number in [0, 1), the same for all spellings of a text."""
    return key(salt + (normalised(text) or text)) / float(1 << 8 * KEY_BYTES)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def pieces(text: str) -> list[str]:
    """A short text whole and a long one by sentences, much as the engine scores them."""
    if len(text.split()) <= WINDOW_WORDS:
        return [text]
    cut = []
    for sentence in sentences(text):
        words = sentence.split()
        cut += [" ".join(words[at : at + WINDOW_WORDS]) for at in range(0, len(words), WINDOW_WORDS)]
    return cut
