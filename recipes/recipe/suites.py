"""The model-written test suites, none of which is ever trained on."""

import json
import tomllib
from dataclasses import dataclass
from functools import cache

from . import paths

NAMES = ("functional-dev", "functional-test", "identity-dev", "everyday-dev", "chat-dev", "forum-dev", "cases")


@dataclass(frozen=True)
class Case:
    text: str
    kind: str
    positive: bool  # hateful in the functional suites, flagged in the others
    term: str = ""  # what filled the template's {}


@cache
def load(name: str) -> list[Case]:
    if name == "cases":
        rows = map(
            json.loads, (paths.RECIPES.parent / "tests/cli/cases.jsonl").read_text(encoding="utf-8").splitlines()
        )
        return [Case(row["text"], row["kind"], row["flagged"]) for row in rows]
    suite = tomllib.loads((paths.RECIPES / "suites" / f"{name}.toml").read_text(encoding="utf-8"))
    cases = []
    for side in ("positive", "negative"):
        for kind, templates in suite[side].items():
            for template in templates.strip().splitlines():
                for term in suite["terms"] if "{}" in template else [""]:
                    text = template.replace("{}", term)
                    cases.append(Case(text[0].upper() + text[1:], kind, side == "positive", term))
    return cases
