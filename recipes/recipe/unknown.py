"""Makes text that means nothing in English. The corpora have so little that a model would score it at random."""

import random
from collections.abc import Iterator

_HAN = range(0x4E00, 0x9FA6)
_ALPHABETS = (
    *(range(0x0430, 0x0450), range(0x03B1, 0x03CA), range(0x0627, 0x063B), range(0x05D0, 0x05EB)),
    *(range(0x0905, 0x093A), range(0xAC00, 0xD7A4), range(0x00E0, 0x017F), range(0x0061, 0x007B)),
)
_LONGEST = 20  # words


def texts(rng: random.Random) -> Iterator[str]:
    """No word comes twice, or it would join the vocabulary and its language would no longer be unfamiliar."""
    han = list(map(chr, rng.sample(_HAN, len(_HAN))))  # each is read as a word
    while han:
        size = rng.randint(1, _LONGEST)
        yield "".join(han[-size:])
        del han[-size:]
        letters = rng.choice(_ALPHABETS)
        yield " ".join("".join(map(chr, rng.choices(letters, k=rng.randint(5, 10)))) for _ in range(size))
