"""A row of the student's training file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .corpora import Span


@dataclass(frozen=True)
class Row:
    text: str
    scores: dict[str, float]  # a missing score is unknown
    spans: list[Span] | None = None
    weight: float = 1.0


def write(path: Path, rows: Iterable[Row], names: tuple[str, ...]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            scores = {name: round(row.scores[name], 3) if name in row.scores else None for name in names}
            spans = row.spans and [(begin, end, round(score, 2)) for begin, end, score in row.spans if end > begin]
            record = {"text": row.text, **scores, "weight": row.weight, "spans": spans}
            file.write(json.dumps(record, ensure_ascii=False) + "\n")
