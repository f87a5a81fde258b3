"""Times every interface and every kind of input beside the peers, and plots quality against speed."""

import argparse
import itertools
import json
import os
import sys
import time
from functools import cache, partial
from pathlib import Path

import inputs
from costs import Entrant, costs
from harness import (
    ROOT,
    WORK,
    Command,
    Job,
    chosen,
    data,
    macro_figures,
    olid_rows,
    peak_megabytes,
    race,
    seconds_of,
    seemly,
)
from inputs import Input
from interfaces import BRIEF, command_line, formats, library, over_http, python
from papers_tables import LISTS
from peers import fast_text
from tables import figure, replace_table, table

PAGE = ROOT / "docs/speed.md"
PLOT = WORK / "quality-and-speed.svg"
TRAINING_BYTES = 200_000
SYSTEMS = ["cnn", "lstm", "bilstm", "logistic", "fasttext"]
SYSTEMS += [f"rules-{rule}" for rule in ("a1", "a2", "a3", "b1", "b2", "b3", "c")]


@cache
def other_peers() -> list[Entrant]:
    """Their libraries are slow to import, and not every part needs them."""
    from peers import linear, roberta, torch_cnn

    classic = [linear.scikit_learn(), linear.alt_profanity_check(), linear.word_list()]
    return [*classic, torch_cnn.onnx_cnn(), roberta.roberta()]


def pool() -> str:
    debians, pypis = fast_text.debians(), fast_text.pypis()
    entrants = [
        command_line("`classify --fields flagged,offensive --to tsv`", "classify", *BRIEF),
        command_line("The same with `SEEMLY_SIMD=AVX2`", "classify", *BRIEF, simd="AVX2"),
        command_line("`classify`, all twelve scores as JSON", "classify"),
        debians,
        pypis,
    ]
    orders = [costs(entrants, given, rounds=15) for given in (inputs.POOL, inputs.SHUFFLED_POOL)]

    def figures(name: str) -> list[float]:
        times = [[order[each].microseconds_a_text for each in (name, debians.name, pypis.name)] for order in orders]
        return [number for ours, *theirs in times for number in (ours, *(peer / ours for peer in theirs))]

    header = ["µs a text", "× Debian's", "× built for this CPU"]
    header = ["On the timing pool", *header, "Shuffled: " + header[0], *header[1:]]
    return table(header, [[entrant.name, *figures(entrant.name)] for entrant in entrants])


def footprint() -> str:
    check = race({"check": seemly("check", "you are an idiot")}, rounds=101)["check"]
    rows = [["`seemly check`, from start to exit", f"{check * 1e3:.1f} ms"]]
    for copies, name in (1, "the timing pool"), (10, "ten copies of it"):
        megabytes = peak_megabytes(seemly("classify", *[inputs.POOL.file()] * copies))
        rows.append([f"Peak memory on all cores, for {name}", f"{megabytes:.0f} MB"])
    return table(["", "Figure"], rows)


def kinds() -> str:
    entrants = [command_line("Scoring", "classify", *BRIEF), command_line("Censoring", "censor"), fast_text.debians()]
    start_up = race({entrant.name: entrant.job(inputs.NOTHING) for entrant in entrants}, rounds=9)
    every = [*inputs.ORDINARY, *inputs.AWKWARD]
    jobs = {f"{given.name}/{entrant.name}": entrant.job(given) for given in every for entrant in entrants}
    seconds = race(jobs, rounds=3)

    def a_byte(given: Input, entrant: Entrant) -> float:
        return (seconds[f"{given.name}/{entrant.name}"] - start_up[entrant.name]) * 1e9 / given.size

    rows: list[list[str | float]] = [
        [given.name, a_byte(given, entrants[0]), *(a_byte(given, e) / a_byte(inputs.CHAT, e) for e in entrants)]
        for given in every
    ]
    return table(["Input", "Scoring: ns a byte", "× chat", "Censoring: × chat", "fastText: × chat"], rows)


def on_each_input(entrants: list[Entrant]) -> str:
    one = costs(entrants, inputs.ONE_TEXT, rounds=3)
    many = [costs(entrants, given, rounds=3) for given in inputs.ORDINARY]
    rows: list[list[str | float]] = [
        [name, one[name].microseconds_a_text, *(each[name].nanoseconds_a_byte for each in many)] for name in one
    ]
    first, *rest = (given.name for given in inputs.ORDINARY)
    return table(["", "one text: µs", f"{first}: ns a byte", *rest], rows)


def interfaces() -> str:
    with over_http() as http:
        ours = [*formats(), *library(), *python(), *http]
        return on_each_input([*ours, fast_text.debians(), fast_text.pypis(), *other_peers()])


def training() -> str:
    from peers import linear

    def jobs(rows: list[dict[str, str]]) -> dict[str, Job]:
        path = WORK / "training.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        found: dict[str, Job] = {}
        for system in SYSTEMS:
            options = [] if system.startswith("rules") else ["--label", "subtask_a"]
            options += [f"--lists={data() / name}" for name in LISTS if system in ("rules-a2", "rules-a3")]
            found[f"`{system}`"] = seemly(
                "train", path, "--system", system, *options, "--threads", "1", "-o", WORK / "m"
            )
        found["fastText, Debian's"] = fast_text.training(rows, WORK / "m.bin", "-thread", "1")
        return found | {"scikit-learn": partial(linear.fitted, rows)}

    olid = olid_rows()
    sets = {"OLID: seconds": olid}
    for given in inputs.ORDINARY:
        texts = given.sample(TRAINING_BYTES * (3 if "documents" in given.name else 1)).texts
        sets[given.name] = [row | {"tweet": text} for row, text in zip(itertools.cycle(olid), texts)]
    columns = [{name: seconds_of(job) for name, job in jobs(rows).items()} for rows in sets.values()]
    return table(["Training", *sets], [[name, *(column[name] for column in columns)] for name in columns[0]])


def quality() -> str:
    import plot

    test: Command = [data() / "olid/testset-levela.tsv", "--gold", data() / "olid/labels-levela.csv"]
    tweets = [row["tweet"] for row in olid_rows("testset-levela.tsv")]

    def predictions(entrant: Entrant) -> list[str | Path]:
        if entrant.flags is None:
            return []
        path = WORK / "predictions.txt"
        path.write_text("".join("OFF\n" if flagged else "NOT\n" for flagged in entrant.flags(tweets)))
        return ["--predictions", path]

    entrants = [command_line("Seemly", "classify", *BRIEF), *map(fast_text.tuned, fast_text.TUNED), *other_peers()]
    cost = costs(entrants, inputs.POOL, rounds=3, larger_samples=4)
    points = []
    for entrant in entrants:
        macro = macro_figures(*test, *predictions(entrant))
        speed = 1e6 / cost[entrant.name].microseconds_a_text
        points.append(plot.Point(entrant.name, speed, macro["f1"], macro["f1_interval"]))
    plot.draw(points, PLOT)
    rows = [[p.name, "{:.3f} ({:.3f} to {:.3f})".format(p.f1, *p.interval), figure(p.texts_a_second)] for p in points]
    return table(["", "Macro-F1 (95% interval)", "Texts a second"], rows)


def main() -> None:
    parts = [quality, pool, footprint, kinds, interfaces, training]
    parser = argparse.ArgumentParser(prog="bench/run speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(part.__name__ for part in parts))
    parser.add_argument("--write", action="store_true", help="put the tables and the plot into docs/")
    arguments = parser.parse_intermixed_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    for part in chosen(parts, arguments.parts):
        start = time.perf_counter()
        result = part()
        print(result, flush=True)
        print(f"{part.__name__} took {time.perf_counter() - start:.0f} s\n", file=sys.stderr)
        if arguments.write:
            replace_table(PAGE, part.__name__, result)
        if arguments.write and part is quality:
            PAGE.with_name(PLOT.name).write_bytes(PLOT.read_bytes())


if __name__ == "__main__":
    main()
