"""The bulk commands: formats, threads, shards beside datatrove, memory, and very long records.

Name some of these parts to run only them: formats, threads, shards, memory, long_records.
"""

import csv
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from harness import (
    WORK,
    Command,
    fasttext_model,
    lines_of,
    output_of,
    peak_megabytes,
    pool,
    prepared,
    race,
    report,
    run,
    seemly,
)

MESSAGES_IN_A_DOCUMENT = 60
SHARDS = 8
PEER = Path(__file__).parent / "peers/datatrove_filter.py"


@cache
def messages() -> list[str]:
    return lines_of(pool())


def documents() -> list[str]:
    step = MESSAGES_IN_A_DOCUMENT
    return [" ".join(messages()[at : at + step]) for at in range(0, len(messages()), step)]


def save(path: Path, texts: list[str]) -> Path:
    """In the format that the ending says, with an id if it has fields."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
        elif path.suffix == ".jsonl":
            file.writelines(json.dumps({"id": row, "text": text}) + "\n" for row, text in enumerate(texts))
        else:
            file.writelines(text + "\n" for text in texts)
    return path


def pool_as(ending: str) -> Path:
    return prepared(f"pool.{ending}", lambda path: save(path, messages()))


def classify(threads: int, *arguments: str | Path) -> Command:
    return seemly("classify", "--fields", "flagged,offensive", "--threads", str(threads), *arguments)


def formats() -> None:
    long_texts = prepared("documents.txt", lambda path: save(path, documents()))
    entrants = {
        "plain lines": classify(1, pool(), "--to", "tsv"),
        "CSV": classify(1, pool_as("csv")),
        "JSON Lines": classify(1, pool_as("jsonl")),
        "the same bytes as documents": classify(1, long_texts, "--to", "tsv"),
    }
    seconds = race(entrants, rounds=5)
    for (name, spent), target in zip(seconds.items(), ("", "70%", "70%", "100%"), strict=True):
        figure = f"{spent / len(messages()) * 1e6:.2f} µs a message, {seconds['plain lines'] / spent:.0%}"
        report(f"one thread: {name}", figure, target)


def threads() -> None:
    for ending in "txt", "csv", "jsonl":
        files = [pool_as(ending)] * 3
        seconds = race({"one": classify(1, *files), "two": classify(2, *files)}, rounds=3)
        figure = f"{seconds['one']:.2f} s, {seconds['two']:.2f} s, {seconds['one'] / seconds['two']:.2f}x"
        report(f"one thread and two: 3 x the pool as .{ending}", figure, "1.7x")


def count_records(folder: Path) -> int:
    return subprocess.check_output(["zstd", "-dc", *sorted(folder.iterdir())]).count(b"\n")


def compare_on_shards(kind: str, texts: list[str], keep: str) -> None:
    def cut(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        size = -(-len(texts) // SHARDS)
        files = [save(folder / f"{n}.jsonl", texts[n * size : (n + 1) * size]) for n in range(SHARDS)]
        run(["zstd", "-f", "--rm", *files])

    folder, model = prepared(f"shards-of-{kind}", cut), fasttext_model()
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
        peer: Command = ["env", f"HF_HOME={WORK / 'datatrove'}", sys.executable, PEER]
        peer_seconds: list[float] = []

        def datatrove() -> None:
            shutil.rmtree(theirs, ignore_errors=True)
            peer_seconds.append(float(output_of([*peer, folder, theirs, model, "2"])))

        command = seemly("filter", folder, "-o", ours, "--threads", "2", "--keep", keep)
        spent = race({"ours": command, "theirs": datatrove}, rounds=3)["ours"]
        peer_spent = statistics.median(peer_seconds)
        figure = f"{spent:.2f} s, {peer_spent:.2f} s, {peer_spent / spent:.1f}x"
        report(f"Seemly and datatrove, two cores: {len(texts)} {kind}", figure, "5x")
        report("  records that each wrote", f"{count_records(ours)}, {count_records(theirs)}")


def shards() -> None:
    compare_on_shards("messages", messages(), "clean")
    # Most documents hold a rude message, which fastText averages away. Keeping those gives both much to write.
    compare_on_shards("documents", documents() * 2, "flagged")


def memory() -> None:
    path = pool_as("jsonl")
    for size in 500e6, 5e9:
        copies = int(size // path.stat().st_size) + 1
        piped = f'set -o pipefail; for _ in $(seq {copies}); do cat "$0"; done | "$@"'
        peak = peak_megabytes(["bash", "-c", piped, path, *seemly("classify", "--format", "jsonl", "--threads", "2")])
        report(f"peak memory: {copies * path.stat().st_size / 1e6:.0f} MB from a pipe", f"{peak:.1f} MB", "200 MB")


def long_records() -> None:
    prose = " ".join(messages() * 2).encode("ascii", "ignore").decode()
    with tempfile.TemporaryDirectory() as scratch:
        for kind, text in ("prose", prose), ("no spaces", prose.replace(" ", "")):
            for ending in "txt", "csv", "jsonl":
                files = {size: save(Path(scratch, f"{size}.{ending}"), [text[: size * 10**6]]) for size in (5, 50)}
                seconds = race({"5": classify(1, files[5]), "50": classify(1, files[50])}, rounds=1)
                peak = peak_megabytes(classify(1, files[50]))
                figure = f"{seconds['5']:.2f} s, {seconds['50']:.2f} s, {peak:.0f} MB"
                report(f"one record of 5 MB and of 50 MB: {kind}, .{ending}", figure, "linear")


def main() -> None:
    parts: list[Callable[[], None]] = [formats, threads, shards, memory, long_records]
    chosen = [part for part in parts if part.__name__ in sys.argv[1:] or len(sys.argv) == 1]
    if len(chosen) < len(sys.argv[1:]):
        sys.exit(__doc__)
    for part in chosen:
        part()


if __name__ == "__main__":
    main()
