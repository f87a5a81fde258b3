"""Records which texts are held out, so that none reaches training through another corpus."""

from functools import cache

from . import corpora, paths, suites
from .corpora import Example, Split
from .texts import KEY_BYTES, loose_key, normalised, sentences

# A held-out comment's sentences are held out too, since some corpora are sentences cut from others.
_DISTINCTIVE_LETTERS = 25


def _keys(text: str) -> set[int]:
    distinctive = (sentence for sentence in sentences(text) if len(normalised(sentence)) >= _DISTINCTIVE_LETTERS)
    return {loose_key(text), *map(loose_key, distinctive)}


@cache
def _stored(split: Split) -> frozenset[int]:
    packed = (paths.SPLITS / f"{split}.keys").read_bytes()
    return frozenset(int.from_bytes(packed[at : at + KEY_BYTES], "little") for at in range(0, len(packed), KEY_BYTES))


@cache
def _written() -> frozenset[int]:
    """The suites that we wrote are in the repository, so their keys need no storing."""
    return frozenset(loose_key(case.text) for name in suites.NAMES for case in suites.load(name))


def held_out(text: str) -> bool:
    key = loose_key(text)
    return key in _stored("test") or key in _stored("dev") or key in _written()


@cache
def examples(corpus: str, split: Split) -> list[Example]:
    """One split of a corpus. Training rows exclude all held-out texts, and development rows all test texts."""
    rows = [example for example in corpora.load(corpus) if example.split == split]
    if split == "train":
        return [example for example in rows if not held_out(example.text)]
    if split == "dev":
        return [example for example in rows if loose_key(example.text) not in _stored("test")]
    return rows


def main() -> None:
    keys: dict[Split, set[int]] = {"dev": set(), "test": set()}
    for corpus in corpora.READERS:
        for example in corpora.load(corpus):
            if example.split != "train":
                keys[example.split] |= _keys(example.text)
    keys["dev"] -= keys["test"]
    paths.SPLITS.mkdir(exist_ok=True)
    for split, found in keys.items():
        (paths.SPLITS / f"{split}.keys").write_bytes(b"".join(k.to_bytes(KEY_BYTES, "little") for k in sorted(found)))
        print(f"{split}: {len(found)} keys")


if __name__ == "__main__":
    main()
