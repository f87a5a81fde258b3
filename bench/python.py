"""The Python package beside C++ and its peers, on one thread: `bench/run python [start] [calls] [batches] [scale]`.

`bench/run python spark` times Spark too.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyarrow
import pyarrow.parquet
import seemly
from harness import PROGRAM, Job, Seconds, chosen, lines_of, olid_rows, output_of, prepared, race, report
from inputs import ORDINARY, POOL, Input
from peers.fast_text import fasttext_model

CLASSIFIER = seemly.Classifier(threads=1)
TWEETS = Input("OLID tweets", lambda: [row["tweet"] for row in olid_rows()])
# Every fourth thousand lines, for the slow peers' sake.
MESSAGES = Input("quarter of the pool", lambda: [text for row, text in enumerate(POOL.texts) if row // 1000 % 4 == 0])
DOCUMENTS = next(given for given in ORDINARY if given.name == "long documents")


def in_cpp(call: str, given: Input) -> Job:
    return lambda: Seconds(output_of([PROGRAM.with_name("library_bench"), call, given.file()]))


def on_new_strings(given: Input, call: Callable[[list[str]], object]) -> Job:
    """A string keeps its UTF-8 once that has been asked for. The time includes freeing the results."""

    def job() -> Seconds:
        texts = lines_of(given.file())
        begun = time.perf_counter()
        call(texts)
        return Seconds(time.perf_counter() - begun)

    return job


def start() -> None:
    verdict = "import seemly; seemly.classify('you are an idiot').flagged"
    timed = f"import time; begun = time.perf_counter(); {verdict}; print(time.perf_counter() - begun)"
    seconds = race(
        {
            "own": lambda: Seconds(output_of([sys.executable, "-c", timed])),
            "whole": [sys.executable, "-c", verdict],
            "bare": [sys.executable, "-c", "pass"],
        },
        rounds=21,
    )
    report("import seemly and a first verdict", f"{seconds['own'] * 1e3:.1f} ms", "50 ms")
    report("  the whole process; Python alone", f"{seconds['whole'] * 1e3:.1f} ms; {seconds['bare'] * 1e3:.1f} ms")


def calls() -> None:
    def verdicts(texts: list[str]) -> None:
        for text in texts:
            _ = seemly.classify(text).flagged

    def scores(texts: list[str]) -> None:
        for text in texts:
            _ = seemly.classify(text).scores

    jobs = {
        "seemly.classify(tweet).flagged": on_new_strings(TWEETS, verdicts),
        "seemly.classify(tweet).scores": on_new_strings(TWEETS, scores),
        "  one call in C++": in_cpp("one", TWEETS),
    }
    for name, spent in race(jobs, rounds=11).items():
        report(name, f"{spent / len(TWEETS.texts) * 1e6:.2f} µs", "3 µs" if "flagged" in name else "")


def batches() -> None:
    import fasttext
    import pandas
    import polars
    import profanity_check

    def scoring(column: object) -> Job:
        return lambda: CLASSIFIER.scores(column)  # type: ignore[arg-type]

    texts = MESSAGES.texts
    columns = {
        "scores, pyarrow": scoring(pyarrow.array(texts)),
        "scores, Polars": scoring(polars.Series(texts)),
        "scores, pandas": scoring(pandas.Series(texts)),
    }
    lists = {
        "classify, list": on_new_strings(MESSAGES, CLASSIFIER.classify),
        "scores, list, one score": on_new_strings(MESSAGES, lambda some: CLASSIFIER.scores(some, "offensive")),
        "scores, list, all 15 columns": on_new_strings(MESSAGES, CLASSIFIER.scores),
    }
    others = {
        "C++": in_cpp("many", MESSAGES),
        "fastText": on_new_strings(MESSAGES, fasttext.load_model(str(fasttext_model())).predict),
        "alt-profanity-check": on_new_strings(MESSAGES, profanity_check.predict),
    }
    cost = {name: spent / len(texts) * 1e6 for name, spent in race(others | columns | lists, rounds=7).items()}
    for name in others:
        report(name, f"{cost[name]:.2f} µs a text")
    for name in columns:
        report(name, f"{cost[name]:.2f} µs, {cost['C++'] / cost[name]:.0%} of C++'s rate", "90%")
    for name in lists:
        ratios = f"{cost['fastText'] / cost[name]:.1f}x, {cost['alt-profanity-check'] / cost[name]:.1f}x the peers"
        report(name, f"{cost[name]:.2f} µs, {ratios}", "3x, 10x")


def report_core_hours(name: str, given: Input, core_seconds: float) -> None:
    if given is DOCUMENTS:
        figure = f"{core_seconds / given.size * 1e12 / 3600:.1f} core-hours"
        report(f"a terabyte of documents, {name}", f"{figure}, {given.size / core_seconds / 1e6:.0f} MB/s")
    else:
        each = core_seconds / len(given.texts)
        report(f"a billion comments, {name}", f"{each * 1e9 / 3600:.2f} core-hours, {each * 1e6:.2f} µs each")


def parquet_of(given: Input) -> Path:
    name = given.file().with_suffix(".parquet").name
    return prepared(name, lambda path: pyarrow.parquet.write_table(pyarrow.table({"text": given.texts}), path))


def scale() -> None:
    def measure(given: Input) -> None:
        column = pyarrow.array(given.texts)
        every_core = seemly.Classifier()
        seconds = race({"one": lambda: CLASSIFIER.scores(column), "all": lambda: every_core.scores(column)}, rounds=3)
        report_core_hours("from Arrow", given, seconds["one"])
        report(f"  on all {len(os.sched_getaffinity(0))} cores", f"{seconds['one'] / seconds['all']:.2f}x as fast")

    measure(POOL)
    measure(DOCUMENTS)


def spark() -> None:
    from pyspark.sql import SparkSession
    from seemly.spark import with_scores

    cores = len(os.sched_getaffinity(0))
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    # Spark holds 10,000 rows at once, and as many documents can overflow its usual 1 GB.
    builder = SparkSession.builder.master(f"local[{cores}]").config("spark.driver.memory", "4g")
    session = builder.config("spark.ui.enabled", "false").getOrCreate()

    def seconds_for(given: Input, copies: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            for copy in range(copies):
                Path(folder, f"{copy}.parquet").symlink_to(parquet_of(given))
            begun = time.perf_counter()
            with_scores(session.read.parquet(folder)).write.parquet(f"{folder}/scored")
            return time.perf_counter() - begun

    seconds_for(POOL, cores)  # Starts the workers, and warms Java up.
    for given, copies in ((POOL, 3 * cores), (DOCUMENTS, 20 * cores)):
        report_core_hours("Spark on Parquet", given, seconds_for(given, copies) * cores / copies)


if __name__ == "__main__":
    for part in chosen([start, calls, batches, scale, spark], sys.argv[1:] or ["start", "calls", "batches", "scale"]):
        part()
