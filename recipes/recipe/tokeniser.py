"""Turns a text into the teacher's tokens."""

import re

from tokenizers import Tokenizer

ENCODER = "FacebookAI/roberta-base"
MAX_TOKENS = 96

# Runs of mentions and links cost many tokens and say little.
_NOISE = re.compile(r"((?:(?:@\w+|\[USER\]|<user>):?\s*)+)|(https?://\S+|\[URL\]|\bURL\b)|(\s{2,}|[\n\r\t])")


def _tidy(text: str) -> tuple[str, list[int]]:
    """The text as the teacher reads it, and each character's place in the original (-1 for a stand-in)."""
    tidy, places, at = "", [], 0
    for match in _NOISE.finditer(text):
        stand_in = "@ " if match[1] else "URL" if match[2] else " "
        tidy += text[at : match.start()] + stand_in
        places += [*range(at, match.start()), *[-1] * len(stand_in)]
        at = match.end()
    return (tidy + text[at:]).replace("’", "'").rstrip(), [*places, *range(at, len(text))]


class Tokeniser:
    def __init__(self) -> None:
        self._tokeniser = Tokenizer.from_pretrained(ENCODER)
        self._tokeniser.enable_truncation(MAX_TOKENS)

    def __call__(self, text: str) -> tuple[list[int], list[int]]:
        """Token ids, and where each token's last character is in the text (-1 if nowhere)."""
        tidy, places = _tidy(text)
        encoding = self._tokeniser.encode(" " + tidy)
        return encoding.ids, [places[end - 2] if end > max(begin, 1) else -1 for begin, end in encoding.offsets]
