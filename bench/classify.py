"""The command line beside fastText: throughput, start-up and memory, each as a whole process."""

import random
from pathlib import Path

from harness import fasttext_model, lines_of, peak_megabytes, pool, prepared, race, report, seemly

BRIEF = ("--fields", "flagged,offensive", "--to", "tsv")


def shuffled_pool() -> Path:
    def shuffle(path: Path) -> None:
        lines = lines_of(pool())
        random.Random(1).shuffle(lines)
        path.write_text("\n".join(lines) + "\n")

    return prepared("shuffled.txt", shuffle)


def throughput(title: str, path: Path, target: str = "") -> None:
    classify = seemly("classify", path, "--threads", "1")
    seconds = race(
        {
            "fastText": ["fasttext", "predict-prob", fasttext_model(), path],
            "two fields as TSV": [*classify, *BRIEF],
            "two fields as TSV, AVX2": ["env", "SEEMLY_SIMD=AVX2", *classify, *BRIEF],
            "default JSON": classify,
        }
    )
    texts = len(lines_of(path))
    for name, spent in seconds.items():
        figure = f"{spent / texts * 1e6:.2f} µs a text, {seconds['fastText'] / spent:.2f}x"
        report(f"{title}: {name}", figure, target if name == "two fields as TSV" else "")


def main() -> None:
    throughput("timing pool", pool(), "2x")
    throughput("shuffled", shuffled_pool())
    seconds = race({"check": seemly("check", "you are an idiot")}, rounds=101)
    report("check, whole process", f"{seconds['check'] * 1e3:.1f} ms", "15 ms")
    for copies in (1, 10):
        megabytes = peak_megabytes(seemly("classify", *[pool()] * copies))
        report(f"peak memory, all cores, {copies} x the pool", f"{megabytes:.0f} MB", "150 MB")


if __name__ == "__main__":
    main()
