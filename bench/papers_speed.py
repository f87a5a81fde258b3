"""The speed of the papers' other systems on tweets, beside PyTorch and scikit-learn.

Seemly is timed as a whole process: loading, reading, tokenising and writing. The peers are timed inside Python with
their data in memory, and PyTorch gets its texts ready tokenised and sorted by length.
"""

import argparse
import gzip
import random
import re
from collections import Counter
from functools import partial
from pathlib import Path

from harness import WORK, Command, data, lines_of, olid_rows, olid_training, prepared, race, report, run, seemly
from papers_tables import LISTS

TWEETS = ["pool_tweeteval/tweets.txt.gz", "pool_semeval2017/tweets.txt.gz", "pool_figlang2020/twitter.txt.gz"]
MODEL = WORK / "papers.safetensors"
DIMENSIONS, UNITS, BATCH = 64, 32, 32
PEER_BATCH, PEER_SAMPLE = 256, 50_000
WORD = re.compile(r"https?://\S+|@?\w+(?:'\w+)*")


def tweets() -> Path:
    def join(path: Path) -> None:
        path.write_bytes(b"".join(gzip.decompress((data() / name).read_bytes()) for name in TWEETS))

    return prepared("tweets.txt", join)


def train(system: str, *options: str | Path) -> Command:
    return seemly("train", olid_training(), "--system", system, *options, "-o", MODEL)


def classify(score: str = "offensive", threads: int = 1) -> Command:
    return seemly("classify", tweets(), "--model", MODEL, "--threads", str(threads), "--fields", score, "--to", "tsv")


def compare(name: str, ours: float, theirs: float, target: str) -> None:
    report(name, f"{ours / theirs:.1f}x ({ours:,.0f} against {theirs:,.0f} a second)", target)


def time_rules() -> None:
    count = len(lines_of(tweets()))
    for rule in ("a1", "a2", "a3", "b1", "b2", "b3", "c"):
        lists = [f"--lists={data() / name}" for name in LISTS] if rule in ("a2", "a3") else []
        run(train(f"rules-{rule}", *lists))
        seconds = race({"ours": classify({"a": "offensive", "b": "targeted", "c": "group"}[rule[0]])})
        report(f"rules-{rule} scoring, threads: 1", f"{count / seconds['ours']:,.0f} a second", "1,000,000")


def time_logistic() -> None:
    from peers.linear import olid_pipeline

    texts, peer = lines_of(tweets()), olid_pipeline()
    run(train("logistic", "--label", "subtask_a"))
    seconds = race({"ours": classify(), "peer": partial(peer.predict_proba, texts)}, rounds=3)
    compare("logistic scoring, threads: 1", len(texts) / seconds["ours"], len(texts) / seconds["peer"], "3x")


def time_lstms() -> None:
    from torch_lstm import TorchLstm, batches_of

    rows, texts = olid_rows(), lines_of(tweets())
    counts = Counter(word for row in rows for word in set(WORD.findall(row["tweet"].lower())))
    ids = {word: place for place, word in enumerate((word for word, count in counts.items() if count > 1), 1)}

    def encoded(text: str) -> list[int]:
        return [ids.get(word, 0) for word in WORD.findall(text.lower())] or [0]

    training = batches_of([(encoded(row["tweet"]), row["subtask_a"] == "OFF") for row in rows], BATCH)
    scoring = batches_of([(encoded(text), False) for text in random.Random(1).sample(texts, PEER_SAMPLE)], PEER_BATCH)
    # With a token file for --dev, every row of OLID trains, as in the peer.
    sample = prepared("sample.tsv", lambda path: path.write_text("\n".join(lines_of(olid_training())[:50])))
    options = ["--label=subtask_a", f"--dev={sample}", "--patience=0", f"--dimensions={DIMENSIONS}", f"--units={UNITS}"]
    for system in ("lstm", "bilstm"):
        for threads in (1, 2):
            peer = TorchLstm(len(ids) + 1, DIMENSIONS, UNITS, system == "bilstm", threads)
            three_epochs = train(system, *options, f"--batch={BATCH}", f"--threads={threads}", "--epochs=3")
            seconds = race({"ours": three_epochs, "peer": partial(peer.learn, training)}, rounds=3)
            ours, theirs = 3 * len(rows) / seconds["ours"], len(rows) / seconds["peer"]
            compare(f"{system} training, threads: {threads}", ours, theirs, "2x")
            seconds = race({"ours": classify(threads=threads), "peer": partial(peer.score, scoring)})
            ours, theirs = len(texts) / seconds["ours"], PEER_SAMPLE / seconds["peer"]
            compare(f"{system} scoring, threads: {threads}", ours, theirs, "2x")


def main() -> None:
    parts = {"rules": time_rules, "logistic": time_logistic, "lstm": time_lstms}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name, part in parts.items():
        if only in (None, name):
            part()


if __name__ == "__main__":
    main()
