"""Both papers' tables over five seeds, with stand-ins for the published word2vec and fastText vectors.

The stand-ins are skip-gram vectors that Debian's fasttext learns from the unlabelled pools, once, without and with
subwords. Any arguments go to `seemly reproduce` in place of `--seeds 5`.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

from harness import data, lines_of, pool, prepared, run, seemly

LISTS = ["davidson2017/refined_ngram_dict.csv", "vonahn_bad_words/bad-words.txt"]
LINK = re.compile(r"https?://\S+")
WORD = re.compile(r"@\w+|\w+(?:'\w+)*|[\U0001F300-\U0001FAFF]")
# With fewer than ten threads, fastText 0.9.2 leaves part of its matrix without a random start.
SETTINGS = ["-dim", "64", "-epoch", "3", "-lr", "0.1", "-minCount", "3", "-thread", "10", "-verbose", "0"]
SUBWORDS = {"word2vec": ["-maxn", "0"], "fasttext": ["-minn", "3", "-maxn", "5", "-bucket", "200000"]}


def words_of(line: str) -> list[str]:
    found = WORD.findall(LINK.sub("url", line).lower().replace("’", "'"))
    return ["@user" if word.startswith("@") else word for word in found]


def write_corpus(path: Path) -> None:
    lines = [" ".join(words_of(line)) + "\n" for line in lines_of(pool())]
    random.Random(1).shuffle(lines)  # fastText reads in order, and the last pool must not dominate.
    path.write_text("".join(lines), encoding="utf-8")


def stand_in(kind: str) -> Path:
    def train(path: Path) -> None:
        corpus = prepared("pool-words.txt", write_corpus)
        run(["fasttext", "skipgram", "-input", corpus, "-output", path.with_suffix(""), *SETTINGS, *SUBWORDS[kind]])

    return prepared(f"pool-{kind}.bin", train)


def main() -> None:
    options = [f"--vectors={kind}={stand_in(kind)}" for kind in SUBWORDS]
    options += [f"--lists={data() / name}" for name in LISTS]
    command = seemly("reproduce", data() / "olid", "--stand-ins", *options, *(sys.argv[1:] or ["--seeds", "5"]))
    sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    main()
