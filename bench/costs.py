"""What an input costs each of several entrants: interfaces of Seemly's, or peers."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness import Job, Seconds, race
from inputs import Input

LEAST_SECONDS = 0.02


@dataclass
class Entrant:
    name: str
    job: Callable[[Input], Job]
    most_bytes: int = sys.maxsize  # A slow one gets a random sample of the texts.
    flags: Callable[[list[str]], list[bool]] | None = None  # Its verdicts, if its quality is measured.


@dataclass
class Cost:
    microseconds_a_text: float
    nanoseconds_a_byte: float


def warm(call: Callable[[], object]) -> Job:
    """For work inside this process: a call too short to time is repeated."""

    def repeat() -> Seconds:
        calls, more, start = 0, 1, time.perf_counter()
        while (spent := time.perf_counter() - start) < LEAST_SECONDS or not calls:
            for _ in range(more):
                call()
            calls, more = calls + more, more * 2
        return Seconds(spent / calls)

    return repeat


def costs(entrants: Sequence[Entrant], given: Input, rounds: int, larger_samples: int = 1) -> dict[str, Cost]:
    samples = {entrant.name: given.sample(entrant.most_bytes * larger_samples) for entrant in entrants}
    seconds = race({entrant.name: entrant.job(samples[entrant.name]) for entrant in entrants}, rounds)
    return {
        name: Cost(spent * 1e6 / len(samples[name].texts), spent * 1e9 / samples[name].size)
        for name, spent in seconds.items()
    }
