"""Writes the student's training, development and calibration files."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from . import benchmarks, blend, counterfactuals, grammar, paths, pool, rows, shards, splits
from .corpora import PERSPECTIVE, Example, Span
from .rows import Row
from .texts import key, pieces

# How far a corpus's own label moves the teacher's head towards it. Perspective's scores have no rater's noise.
GOLD_SHARE = {"perspective": 0.8, "olid": 0.3, "dynahate": 0.5, "measuring": 0.4, "gab": 0.4}
USUAL_GOLD_SHARE = 0.3
SOURCE_WEIGHTS = {"olid": 3.0, "perspective": 2.0, "dynahate": 0.5, "hatexplain": 0.5, "vocabulary": 0.5}
UNTAUGHT_WEIGHT = 0.5
LONGEST_WORDS = 300
HELP_CHAT_ROWS = 50000
CLEAN_SPAN_SHARE = 0.15
CONTEXT_ROWS = 50000


def _gold() -> dict[str, Example]:
    """What the corpora say of each text. A long text's pieces inherit only the labels that it lacks."""
    known: dict[str, Example] = {}
    for corpus in pool.CORPORA:
        for example in splits.examples(corpus, "train"):
            if (cut := pieces(example.text)) == [example.text]:
                known.setdefault(example.text, example)
            else:
                absent = {name: value for name, value in example.labels.items() if value == 0}
                for piece in cut:
                    known.setdefault(piece, Example(piece, "train", absent))
    return known


def _spans(words: list[Span], offensive: float) -> list[Span] | None:
    """The teacher learnt to mark words only in toxic texts, so its marks count only in those."""
    if offensive < 0.3:
        return []
    if offensive < 0.5 or max((score for _, _, score in words), default=0) < 0.2:
        return None
    # Raters seldom agree on a word, so the scores are low; the likeliest word is the one to mark.
    scale = 0.95 / max(0.35, *(score for _, _, score in words))
    return [(begin, end, (score * scale) ** 2) for begin, end, score in words]


def _taught(texts: list[str], gold: dict[str, Example], weight: float = 1) -> Iterator[Row]:
    judged = shards.stored()
    if not (texts := [text for text in texts if key(text) in judged]):
        return
    heads = blend.heads(np.array([judged[key(text)].logits for text in texts]))
    for at, text in enumerate(texts):
        for name, value in gold[text].labels.items() if text in gold else ():
            if name in heads:
                heads[name][at] += GOLD_SHARE.get(name.split(".")[0], USUAL_GOLD_SHARE) * (value - heads[name][at])
    columns = {name: column.tolist() for name, column in blend.scores(heads).items()}
    for at, text in enumerate(texts):
        own = gold.get(text, Example(text, "train"))
        if own.spans:  # only toxic comments were given spans
            columns["offensive"][at] += USUAL_GOLD_SHARE * (1 - columns["offensive"][at])
        offensive = columns["offensive"][at]
        names = blend.SCORES if offensive >= 0.3 or "olid.targeted" in own.labels else ("offensive", *PERSPECTIVE)
        spans = _spans(judged[key(text)].words, offensive)
        yield Row(text, {name: columns[name][at] for name in names}, spans, weight)


def _untaught() -> Iterator[Row]:
    """Texts that the teacher had no time for, where the corpus says enough.

    Long comments go in whole. The trainer learns from their worst sentence, which is where a false flag would be.
    """
    judged = shards.stored()
    for corpus in ("jigsaw", "wikipedia"):
        for example in splits.examples(corpus, "train"):
            if key(example.text) in judged or not example.labels or len(example.text.split()) > LONGEST_WORDS:
                continue
            if max(example.labels.values()) == 0:
                yield Row(example.text, grammar.scores("civil_comment"), [], UNTAUGHT_WEIGHT)
            elif example.labels["jigsaw.toxic"]:
                yield Row(example.text, grammar.scores("toxic_comment"), None, UNTAUGHT_WEIGHT)
    for example in splits.examples("ubuntu", "train")[:HELP_CHAT_ROWS]:
        if key(example.text) not in judged:
            yield Row(example.text, {"offensive": 0.05}, None, UNTAUGHT_WEIGHT / 2)


def training() -> list[Row]:
    gold, rng = _gold(), random.Random("names")
    real = [row for name in pool.SOURCES for row in _taught(pool.texts(name), gold, SOURCE_WEIGHTS.get(name, 1))]
    written = list(grammar.rows())
    groups = {
        "real": real,
        "untaught": list(_untaught()),
        "written": written,
        "identity swaps": list(counterfactuals.identity_swaps(real)),
        "in context": list(counterfactuals.in_context(real, written, CONTEXT_ROWS)),
    }
    print({name: len(group) for name, group in groups.items()})
    distinct = {row.text: counterfactuals.with_names(row, rng) for group in groups.values() for row in group}
    # Words are only ever marked in flagged texts, so few clean ones should have a say in which.
    return [
        replace(row, spans=None) if row.spans == [] and rng.random() > CLEAN_SPAN_SHARE else row
        for row in distinct.values()
        if not splits.held_out(row.text)
    ]


def _held_out(corpus: str) -> list[Row]:
    return [
        Row(example.text, {name.removeprefix(f"{corpus}."): value for name, value in example.labels.items()})
        for example in benchmarks.examples(corpus, "dev")
    ]


def main() -> None:
    olid, perspective = _held_out("olid"), _held_out("perspective")
    rows.write(paths.work() / "train.jsonl", training(), blend.SCORES)
    rows.write(paths.work() / "dev.jsonl", olid + perspective, blend.SCORES)
    # Perspective's identity_attack is high for any mention of an identity, and matching it would make ours so too.
    fair = [replace(row, scores={n: s for n, s in row.scores.items() if n != "identity_attack"}) for row in perspective]
    # The trainer wants every label in every file, and leaves a score with so few rows uncalibrated.
    rows.write(paths.work() / "perspective.jsonl", fair[20:] + perspective[:20] + olid[:20], blend.SCORES)


if __name__ == "__main__":
    main()
