"""Seemly's interfaces as entrants, each on one thread."""

import http.client
import json
from collections.abc import Iterator
from contextlib import contextmanager

from costs import Entrant, warm
from harness import PROGRAM, Job, Seconds, output_of, seemly
from inputs import Input

import server

BRIEF = ("--fields", "flagged,offensive", "--to", "tsv")
BATCH_BYTES = 100_000


def command_line(name: str, *arguments: str, ending: str = "txt", simd: str = "") -> Entrant:
    """The arguments start with the command."""
    limit = ["env", f"SEEMLY_SIMD={simd}"] if simd else []
    return Entrant(name, lambda given: [*limit, *seemly(*arguments, given.file(ending), "--threads", "1")])


def formats() -> list[Entrant]:
    endings = {"lines": "txt", "CSV": "csv", "TSV": "tsv", "JSON Lines": "jsonl", "JSON": "json", "zstd": "jsonl.zst"}
    return [command_line(f"Command line, {name}", "classify", ending=ending) for name, ending in endings.items()]


def library() -> list[Entrant]:
    def calling(name: str, call: str) -> Entrant:
        program = PROGRAM.with_name("library_bench")
        return Entrant(name, lambda given: lambda: Seconds(output_of([program, call, given.file()])))

    calls = {"C++, batches": "many", "C++, singly": "one", "C, batches": "c-many", "C, singly": "c-one"}
    return [calling(name, call) for name, call in calls.items()]


def python() -> list[Entrant]:
    import pyarrow
    from seemly import Classifier

    classifier = Classifier(threads=1)

    def arrow(given: Input) -> Job:
        column = pyarrow.array(given.texts)
        return warm(lambda: classifier.scores(column))

    def singly(texts: list[str]) -> None:
        for text in texts:
            classifier.classify(text)

    return [
        Entrant("Python, Arrow column", arrow),
        Entrant("Python, list", lambda given: warm(lambda: classifier.classify(given.texts))),
        Entrant("Python, singly", lambda given: warm(lambda: singly(given.texts))),
    ]


@contextmanager
def over_http() -> Iterator[list[Entrant]]:
    """One request at a time on one connection, so each figure includes the round trip."""
    port = server.free_port()
    with server.running(seemly("serve", "--port", str(port), "--threads", "1", "--timeout", "600"), port) as running:
        connection = http.client.HTTPConnection("127.0.0.1", port)

        def post(body: bytes) -> None:
            connection.request("POST", "/v1/classify", body)
            response = connection.getresponse()
            answer = response.read()
            if response.status != 200:
                raise RuntimeError(answer.decode())

        def batches(given: Input) -> Job:
            size = min(1000, max(1, len(given.texts) * BATCH_BYTES // given.size))
            parts = (given.texts[first : first + size] for first in range(0, len(given.texts), size))
            bodies = [json.dumps({"texts": part, "spans": False}, ensure_ascii=False).encode() for part in parts]
            return warm(lambda: list(map(post, bodies)))

        def singly(given: Input) -> Job:
            bodies = [json.dumps({"text": text, "spans": False}, ensure_ascii=False) for text in given.texts]
            load = server.wrk(running, "/v1/classify", "singly", bodies, connections=1, seconds=1)
            return lambda: Seconds(len(bodies) / server.figures(output_of(load))[0])

        yield [Entrant("HTTP, batches", batches), Entrant("HTTP, singly", singly, 2_000_000)]
