"""Spans, censoring, policies, `unfamiliar` and adaptation: what each costs and how well it does."""

import csv
import gzip
import json
import random
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import (
    ROOT,
    WORK,
    chosen,
    data,
    foreign_texts,
    lines_of,
    macro_f1,
    olid_rows,
    output_of,
    pool,
    prepared,
    race,
    report,
    run,
    seemly,
)

CONDA_LABELS = ("--column", "utterance", "--label", "intentClass", "--positive", "E,I")
CLASSIFY = ("classify", "--threads", "1", "--fields", "flagged,offensive")


def spans_and_censoring() -> None:
    from better_profanity import profanity
    from better_profanity_rs import profanity as rust_profanity

    lines = lines_of(pool())
    few, many = random.Random(1).sample(lines, 200), random.Random(1).sample(lines, 20_000)
    profanity.load_censor_words()
    rust_profanity.load_censor_words()
    seconds = race(
        {
            "plain": seemly(*CLASSIFY, pool()),
            "spans": seemly(*CLASSIFY, pool(), "--spans"),
            "censor": seemly("censor", pool(), "--threads", "1"),
            "better-profanity": lambda: [profanity.censor(line) for line in few],
            "better-profanity-rs": lambda: [rust_profanity.censor(line) for line in many],
        }
    )
    for name in ("spans", "censor"):
        report(f"{name} against plain scoring", f"{seconds[name] / seconds['plain']:.2f}x the time", "1.5x")
    ours = seconds["censor"] / len(lines) * 1e6
    for name, sample, target in (("better-profanity", few, "100x"), ("better-profanity-rs", many, "2x")):
        peer = seconds[name] / len(sample) * 1e6
        report(f"censor against {name}", f"{ours:.2f} µs against {peer:.1f} µs, {peer / ours:.1f}x", target)


def large_policy() -> None:
    def write(path: Path) -> None:
        """Mostly made-up words, and a fifth phrases that start with a word of the pool."""
        chance = random.Random(1)
        words = [word for line in lines_of(pool())[::50] for word in line.split() if word.isalpha() and word.isascii()]
        made_up = {"".join(chance.choices(string.ascii_lowercase, k=chance.randint(6, 12))) for _ in range(110_000)}
        entries = [f"{chance.choice(words)} {word}" if chance.random() < 0.2 else word for word in sorted(made_up)]
        chance.shuffle(entries)
        lists = {"allow": entries[:10_000], "block": entries[10_000:100_000]}
        path.write_text("".join(f"{name} = {json.dumps(some, indent=0)}\n" for name, some in lists.items()))

    policy = ("--policy", prepared("policy.toml", write))
    check, classify = seemly("check", "hello"), seemly(*CLASSIFY, pool())
    seconds = race(
        {"check": check, "listed check": [*check, *policy], "pool": classify, "listed pool": [*classify, *policy]}, 7
    )
    loading = seconds["listed check"] - seconds["check"]
    report("loading 100,000 entries", f"{loading * 1e3:.0f} ms", "100 ms")
    report("throughput lost to them", f"{1 - seconds['pool'] / (seconds['listed pool'] - loading):.0%}", "20%")


def english_sets() -> Iterator[tuple[str, list[str]]]:
    yield "OLID", [line.split("\t")[1] for line in lines_of(data() / "olid/testset-levela.tsv")[1:]]
    with (data() / "conda/CONDA_valid.csv").open(newline="") as file:
        yield "game chat", [row["utterance"].replace("[SEPA]", "") for row in csv.DictReader(file)]
    for part in sorted(data().glob("pool_*/*.gz")):
        yield f"{part.parent.name}/{part.name}", gzip.decompress(part.read_bytes()).decode().split("\n")


def unfamiliar() -> None:
    def share(texts: list[str]) -> str:
        path = WORK / "unfamiliar.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts if len(text.split()) >= 8))
        results = output_of(seemly("classify", path, "--fields", "unfamiliar")).split("\n")[:-1]
        return (
            f"{sum(json.loads(line)['seemly']['unfamiliar'] for line in results) / len(results):.2%} of {len(results)}"
        )

    for language, texts in foreign_texts():
        report(f"unfamiliar: {language}", share(texts), "90% or more")
    for name, texts in english_sets():
        report(f"unfamiliar: {name}", share(texts), "1% or less")


def olid_development() -> Path:
    """The tenth of OLID's training file that the embedded model has never learnt from."""
    sys.path.append(str(ROOT / "recipes"))
    from recipe import splits

    held_out = {example.text for example in splits.examples("olid", "dev")}
    rows = [row for row in olid_rows() if row["tweet"] in held_out]
    return prepared("olid-development.jsonl", lambda path: path.write_text("\n".join(map(json.dumps, rows))))


def adaptation() -> None:
    def sample(path: Path) -> None:
        with gzip.open(data() / "conda/CONDA_train.csv.gz", "rt", newline="") as source, path.open("w") as file:
            header, *rows = csv.reader(source)
            csv.writer(file).writerows([header, *random.Random(1).sample(rows, 2000)])

    train = seemly("train", prepared("conda-2000.csv", sample), *CONDA_LABELS)
    models: dict[str, str | Path] = {"default": "default"}
    models |= {name: WORK / f"{name}.safetensors" for name in ("adapted", "alone")}
    seconds = race({"adapt": [*train, "--from", "default", "-o", models["adapted"]]}, rounds=3)
    report("adapting to 2,000 rows of game chat", f"{seconds['adapt']:.1f} s", "10 s")
    run([*train, "-o", models["alone"]])
    for name, model in models.items():
        game = macro_f1(data() / "conda/CONDA_valid.csv", *CONDA_LABELS, "--model", model)
        olid = macro_f1(olid_development(), "--label", "subtask_a", "--model", model)
        report(f"macro-F1 of the {name} model", f"game chat {game:.3f}, OLID {olid:.3f}")


if __name__ == "__main__":
    for part in chosen([spans_and_censoring, large_policy, unfamiliar, adaptation], sys.argv[1:]):
        part()
