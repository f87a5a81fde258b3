"""Trains stand-ins for the published word2vec and fastText vectors on the unlabelled pools, with Debian's fasttext."""

import argparse
import gzip
import random
import re
import subprocess
import tempfile
from pathlib import Path

LINK = re.compile(r"https?://\S+")
WORD = re.compile(r"@\w+|\w+(?:'\w+)*|[\U0001F300-\U0001FAFF]")
# With fewer than ten threads, fastText 0.9.2 leaves part of its matrix without a random start.
SETTINGS = ["-dim", "64", "-epoch", "3", "-lr", "0.1", "-minCount", "3", "-thread", "10", "-verbose", "0"]
VARIANTS = {"word2vec": ["-maxn", "0"], "fasttext": ["-minn", "3", "-maxn", "5", "-bucket", "200000"]}


def words_of(line: str) -> list[str]:
    found = WORD.findall(LINK.sub("url", line).lower().replace("’", "'"))
    return ["@user" if word.startswith("@") else word for word in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the pool_* folders")
    parser.add_argument("output", type=Path, help="a folder for word2vec-stand-in.bin and fasttext-stand-in.bin")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    lines = []
    for path in sorted(arguments.data.glob("pool_*/*.txt.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as pool:
            lines += [" ".join(words_of(line)) + "\n" for line in pool]
    # fastText reads in order, so the pools are mixed lest the last one dominate.
    random.Random(1).shuffle(lines)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as corpus:
        corpus.writelines(lines)
        corpus.flush()
        for name, options in VARIANTS.items():
            output = arguments.output / f"{name}-stand-in"
            command = ["fasttext", "skipgram", "-input", corpus.name, "-output", str(output), *SETTINGS, *options]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
