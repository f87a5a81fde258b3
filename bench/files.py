"""The bulk commands: threads, shards beside datatrove, memory, and very long records.

Name some of these parts to run only them: threads, shards, memory, long_records.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import (
    WORK,
    Command,
    Seconds,
    chosen,
    output_of,
    peak_megabytes,
    prepared,
    race,
    report,
    run,
    seemly,
)
from inputs import POOL, save
from peers.fast_text import fasttext_model

MESSAGES_IN_A_DOCUMENT = 60
SHARDS = 8
PEER = Path(__file__).parent / "peers/datatrove_filter.py"


def documents() -> list[str]:
    step = MESSAGES_IN_A_DOCUMENT
    return [" ".join(POOL.texts[at : at + step]) for at in range(0, len(POOL.texts), step)]


def classify(threads: int, *arguments: str | Path) -> Command:
    return seemly("classify", "--fields", "flagged,offensive", "--threads", str(threads), *arguments)


def threads() -> None:
    for ending in "txt", "csv", "jsonl":
        files = [POOL.file(ending)] * 3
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

        def datatrove() -> Seconds:
            shutil.rmtree(theirs, ignore_errors=True)
            return Seconds(output_of([*peer, folder, theirs, model, "2"]))

        command = seemly("filter", folder, "-o", ours, "--threads", "2", "--keep", keep)
        spent, peer_spent = race({"ours": command, "theirs": datatrove}, rounds=3).values()
        figure = f"{spent:.2f} s, {peer_spent:.2f} s, {peer_spent / spent:.1f}x"
        report(f"Seemly and datatrove, two cores: {len(texts)} {kind}", figure, "5x")
        report("  records that each wrote", f"{count_records(ours)}, {count_records(theirs)}")


def shards() -> None:
    compare_on_shards("messages", POOL.texts, "clean")
    # Most documents hold a rude message, which fastText averages away. Keeping those gives both much to write.
    compare_on_shards("documents", documents() * 2, "flagged")


def memory() -> None:
    path = POOL.file("jsonl")
    for size in 500e6, 5e9:
        copies = int(size // path.stat().st_size) + 1
        piped = f'set -o pipefail; for _ in $(seq {copies}); do cat "$0"; done | "$@"'
        peak = peak_megabytes(["bash", "-c", piped, path, *seemly("classify", "--format", "jsonl", "--threads", "2")])
        report(f"peak memory: {copies * path.stat().st_size / 1e6:.0f} MB from a pipe", f"{peak:.1f} MB", "200 MB")


def long_records() -> None:
    prose = " ".join(POOL.texts * 2).encode("ascii", "ignore").decode()
    with tempfile.TemporaryDirectory() as scratch:
        for kind, text in ("prose", prose), ("no spaces", prose.replace(" ", "")):
            for ending in "txt", "csv", "jsonl":
                files = {size: save(Path(scratch, f"{size}.{ending}"), [text[: size * 10**6]]) for size in (5, 50)}
                seconds = race({"5": classify(1, files[5]), "50": classify(1, files[50])}, rounds=1)
                peak = peak_megabytes(classify(1, files[50]))
                figure = f"{seconds['5']:.2f} s, {seconds['50']:.2f} s, {peak:.0f} MB"
                report(f"one record of 5 MB and of 50 MB: {kind}, .{ending}", figure, "linear")


if __name__ == "__main__":
    for part in chosen([threads, shards, memory, long_records], sys.argv[1:]):
        part()
