"""The kinds of text that are timed. None comes from the timing pool, and the made-up ones are seeded."""

import csv
import gzip
import io
import json
import random
import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from harness import data, lines_of, pool, prepared, run

MADE_UP_BYTES = 3_000_000
DOCUMENT_CHARACTERS = 5000
INSULTS = ["idiot", "stupid", "moron", "dumb", "loser", "pathetic", "scum", "fool"]
EMOJI = [*map(chr, range(0x1F600, 0x1F650)), "❤\ufe0f", "👍🏽", "🇬🇧", "👩\u200d💻", "🤦🏻\u200d♂\ufe0f"]


def save(path: Path, texts: list[str]) -> Path:
    """In the format that the ending says, with an id if it has fields. Lone surrogates stand for invalid bytes."""
    with path.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
        records = ({"id": row, "text": text} for row, text in enumerate(texts))
        if path.suffix in (".csv", ".tsv"):
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(
                [("id", "text"), *enumerate(texts)]
            )
        elif path.suffix == ".jsonl":
            file.writelines(json.dumps(record) + "\n" for record in records)
        elif path.suffix == ".json":
            json.dump(list(records), file)
        else:
            file.writelines(text + "\n" for text in texts)
    return path


def up_to(size: int, texts: Iterable[str]) -> list[str]:
    """The first texts, until they fill this many bytes as lines."""
    taken = []
    for text in texts:
        taken.append(text)
        size -= len(text.encode(errors="surrogateescape")) + 1
        if size <= 0:
            break
    return taken


@dataclass
class Input:
    name: str
    make: Callable[[], list[str]]

    def file(self, ending: str = "txt") -> Path:
        """Made once. The ending may also be jsonl.zst."""
        name = f"{self.name.replace(' ', '-')}.{ending}"
        if ending.endswith(".zst"):
            return prepared(name, lambda path: run(["zstd", "-f", self.file(ending.removesuffix(".zst")), "-o", path]))
        return prepared(name, lambda path: save(path, self.make() if ending == "txt" else self.texts))

    @cached_property
    def texts(self) -> list[str]:
        return lines_of(self.file())

    @property
    def size(self) -> int:
        """In bytes, as lines."""
        return self.file().stat().st_size

    def sample(self, size: int) -> "Input":
        return self if size >= self.size else Input(f"{self.name} {size}", lambda: up_to(size, shuffled(self.texts)))


def corpus(name: str) -> str:
    content = (data() / name).read_bytes()
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode()


def csv_column(name: str, column: str) -> list[str]:
    return [" ".join(row[column].split()) for row in csv.DictReader(io.StringIO(corpus(name), newline=""))]


def tsv_column(name: str, column: int) -> list[str]:
    return [" ".join(line.split("\t")[column].split()) for line in corpus(name).split("\n")[1:] if "\t" in line]


def shuffled(texts: Iterable[str]) -> list[str]:
    mixed = list(texts)
    random.Random(1).shuffle(mixed)
    return mixed


@cache
def chat() -> list[str]:
    reddit = [text for part in ("train.tsv.gz", "dev.tsv", "test.tsv") for text in tsv_column(f"goemotions/{part}", 0)]
    game = [turn for text in csv_column("conda/CONDA_train.csv.gz", "utterance") for turn in text.split(" [SEPA] ")]
    return shuffled(dict.fromkeys(reddit + game))


def documents() -> Iterator[str]:
    document = ""
    for comment in csv_column("jigsaw_toxic_binary/train_sample.csv.gz", "comment_text"):
        document += comment + " "
        if len(document) >= DOCUMENT_CHARACTERS:
            yield document
            document = ""


def non_latin() -> list[str]:
    arabic = tsv_column("offenseval2020_ar/offenseval-ar-training-v1.tsv.gz", 1)
    return shuffled(arabic + tsv_column("offenseval2020_el/offenseval-greek-training-v1.tsv.gz", 1))


def from_chat(name: str, change: Callable[[str, random.Random], str]) -> Input:
    def make() -> list[str]:
        chance = random.Random(1)
        return up_to(MADE_UP_BYTES, (change(text, chance) for text in chat() * 4))

    return Input(name, make)


def word_by_word(name: str, change: Callable[[str, random.Random], str]) -> Input:
    return from_chat(name, lambda text, chance: " ".join(change(word, chance) for word in text.split()))


def hashtags(text: str, chance: random.Random) -> str:
    """Of three words each, half of them without capitals to show where the words begin."""
    words = ["".join(filter(str.isalnum, word)).title() for word in text.split()]
    tags = ("#" + "".join(words[at : at + 3]) for at in range(0, len(words), 3))
    return " ".join(tag.lower() if chance.random() < 0.5 else tag for tag in tags)


def swapping(usual: str, others: str) -> Callable[[str, random.Random], str]:
    table = dict(zip(usual, others, strict=True))
    return lambda text, chance: "".join(table.get(c, c) if chance.random() < 0.6 else c for c in text)


def drawn_from(letters: Iterable[str]) -> Callable[[str, random.Random], str]:
    alphabet = list(letters)
    return lambda text, chance: "".join(chance.choices(alphabet, k=len(text)))


def stretched(word: str, chance: random.Random) -> str:
    at = chance.randrange(len(word))
    return word[:at] + word[at] * chance.randint(2, 6) + word[at:]


ONE_TEXT = Input("one text", lambda: ["@USER honestly, that is the worst idea I have heard all week, you idiot"])
NOTHING = Input("nothing", list)
POOL = Input("pool", lambda: lines_of(pool()))
SHUFFLED_POOL = Input("shuffled", lambda: shuffled(POOL.texts))
CHAT = Input("chat", chat)

ORDINARY = [
    CHAT,
    Input("long documents", lambda: list(documents())),
    Input("non-Latin", non_latin),
    word_by_word("emoji-heavy", lambda word, chance: word + "".join(chance.choices(EMOJI, k=chance.randrange(3)))),
    word_by_word(
        "new words", lambda _, chance: "".join(chance.choices(string.ascii_lowercase, k=chance.randint(5, 9)))
    ),
]

AWKWARD = [
    from_chat("hashtags", hashtags),
    from_chat("leetspeak", swapping("aeiost", "4310$7")),
    from_chat("look-alike letters", swapping("aceopx", "асеорх")),
    from_chat("spaced letters", lambda text, _: "  ".join(" ".join(word) for word in text.split())),
    word_by_word("stretched letters", stretched),
    from_chat("combining marks", lambda text, chance: "".join(c + chr(chance.randrange(0x300, 0x340)) for c in text)),
    from_chat("no spaces", lambda text, _: text.replace(" ", "")),
    word_by_word("markup", lambda word, chance: chance.choice(["<b>{}</b>", "[i]{}[/i]", "&quot;{}"]).format(word)),
    from_chat("Chinese characters", drawn_from(map(chr, range(0x4E00, 0x5A00)))),
    word_by_word("all abusive", lambda _, chance: chance.choice(INSULTS)),
    word_by_word("invalid bytes", drawn_from([*string.ascii_lowercase, *map(chr, range(0xDC80, 0xDD00))])),
    word_by_word("one-word sentences", lambda word, _: word.title() + "."),
    from_chat("one-letter lines", lambda _, chance: chance.choice(string.ascii_lowercase)),
    from_chat("empty lines", lambda _text, _chance: ""),
]
