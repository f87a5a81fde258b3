"""Exports spaCy's en_core_web_lg word vectors as a text file: lower-cased, most frequent first."""

import sys
from pathlib import Path

from spacy.vocab import Vocab

from . import paths


def main(installed: Path) -> None:
    """`installed` is any folder with the model somewhere inside it."""
    output = paths.work() / "vectors.vec"
    if output.exists():
        return
    vocabulary = Vocab().from_disk(next(installed.glob("**/en_core_web_lg-*/vocab")))
    rows: dict[str, int] = {}
    for word_hash, row in vocabulary.vectors.key2row.items():
        word = vocabulary.strings[word_hash]
        # A word ranks by its commonest casing, but takes the vector of its lower-case form where it has one.
        if word.split() == [word] and (word.islower() or word.lower() not in rows):
            rows[word.lower()] = row
    table = vocabulary.vectors.data
    numbers = " %.3f" * table.shape[1] + "\n"
    with output.with_suffix(".partial").open("w", encoding="utf-8") as file:
        file.write(f"{len(rows)} {table.shape[1]}\n")
        for word, row in rows.items():
            file.write(word + numbers % tuple(table[row].tolist()))
    output.with_suffix(".partial").replace(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
