"""Measures a model against every target, on development data unless told otherwise."""

import argparse
from pathlib import Path

from . import accuracy, behaviour, paths, report
from .systems import Seemly

SECTIONS = {
    section.__name__: section
    for section in (
        *(accuracy.olid, accuracy.jigsaw, accuracy.spans, accuracy.perspective, accuracy.unseen, accuracy.dynahate),
        *(behaviour.identity, behaviour.functional, behaviour.everyday, behaviour.evasion, behaviour.length),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--program", type=Path, default=paths.program())
    parser.add_argument("--test", action="store_true", help="open the test sets: only for a finished model")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    options = parser.parse_args()
    print(report.HEADER)
    missed = 0
    for name in options.only:
        for line in SECTIONS[name](Seemly(options.program, options.model), "test" if options.test else "dev"):
            print(line, flush=True)
            missed += line.missed
    print(f"\nTargets missed on {'test' if options.test else 'development'} data: {missed}")


if __name__ == "__main__":
    main()
