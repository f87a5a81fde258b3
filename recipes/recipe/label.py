"""Has the teacher score every text that no shard holds yet. With --check, only says whether any is left."""

import multiprocessing
import os
import sys
import time
from collections.abc import Iterator
from functools import cache

from . import benchmarks, doubt, paths, pool, shards
from .judge import Judge
from .texts import key, pieces

SHARD_TEXTS = 12000


def _shards() -> Iterator[tuple[str, list[str]]]:
    """The sources take turns, so that a student can be trained from whatever has arrived."""
    sources = {source: pool.texts(source) for source in pool.SOURCES}
    yield "dev", [piece for text in benchmarks.teacher_texts("dev") for piece in pieces(text)]
    for at in range(0, max(pool.SOURCES.values()), SHARD_TEXTS):
        for source, texts in sources.items():
            yield source, texts[at : at + SHARD_TEXTS]
        if at == 0:
            yield "test", [piece for text in benchmarks.teacher_texts("test") for piece in pieces(text)]


def _missing() -> Iterator[tuple[str, list[str]]]:
    seen = set(shards.stored())
    for source, texts in _shards():
        if new := [text for text in dict.fromkeys(texts) if key(text) not in seen]:
            seen.update(map(key, new))
            yield source, new
    for source in pool.DOUBTFUL:
        if not any(paths.SCORES.glob(f"doubtful_{source}-*.npz")):
            picked = doubt.pick(source, seen)
            seen.update(map(key, picked))
            yield f"doubtful_{source}", picked


@cache
def _judge() -> Judge:
    return Judge(paths.work() / "teacher.onnx")


def _label(job: tuple[str, list[str]]) -> str:
    source, texts = job
    started = time.process_time()
    shards.write(source, texts, _judge()(texts))
    return f"{source}: {len(texts)} texts in {time.process_time() - started:.0f} s"


def main() -> None:
    jobs = list(_missing())
    print(f"{sum(len(texts) for _, texts in jobs)} texts have no score yet", flush=True)
    if "--check" in sys.argv:
        sys.exit(bool(jobs))
    with multiprocessing.get_context("spawn").Pool(os.cpu_count(), os.nice, (5,)) as workers:
        for report in workers.imap_unordered(_label, jobs):
            print(report, flush=True)


if __name__ == "__main__":
    main()
