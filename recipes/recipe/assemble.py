"""Writes the student's training, development and calibration files."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from . import benchmarks, blend, counterfactuals, grammar, paths, pool, rows, shards, splits, unknown
from .corpora import PERSPECTIVE, Example, Span
from .rows import Row
from .texts import key, pieces

# How far a corpus's own label moves the teacher's head towards it. Perspective's scores have no rater's noise.
GOLD_SHARE = {"perspective": 0.8, "olid": 0.3, "dynahate": 0.5, "measuring": 0.4, "gab": 0.4}
USUAL_GOLD_SHARE = 0.3
VERDICT_SHARE = 0.4
SOURCE_WEIGHTS = {"olid": 3.0, "perspective": 2.0, "dynahate": 0.5, "hatexplain": 0.5, "vocabulary": 0.5}
UNTAUGHT_WEIGHT = 0.5
LONGEST_WORDS = 300
HELP_CHAT_ROWS = 50000
CLEAN_SPAN_SHARE = 0.15
AGREED_MARK = 0.95  # for a word that most raters marked
CONTEXT_ROWS = 60000
RUN_TOGETHER_ROWS = 15000


def _gold() -> dict[str, Example]:
    """What the corpora say of each text. A long text's pieces inherit its spans, and only the labels that it lacks."""
    known: dict[str, Example] = {}
    for corpus in pool.CORPORA:
        for example in splits.examples(corpus, "train"):
            if (cut := pieces(example.text)) == [example.text]:
                known.setdefault(example.text, example)
                continue
            absent = {name: value for name, value in example.labels.items() if value == 0}
            for piece in cut:
                spans = None
                if example.spans is not None and (at := example.text.find(piece)) >= 0:
                    inside = [span for span in example.spans if at <= span[0] < at + len(piece)]
                    spans = [(begin - at, min(end - at, len(piece)), share) for begin, end, share in inside]
                known.setdefault(piece, Example(piece, "train", absent, spans))
    return known


def _spans(words: list[Span], votes: list[Span] | None, offensive: float) -> list[Span] | None:
    """The teacher learnt to mark words only in toxic texts, so its marks count only in those."""
    if votes:
        return [(begin, end, AGREED_MARK if share > 0.5 else share**2) for begin, end, share in votes]
    if offensive < 0.3:
        return []
    if offensive < 0.5 or max((score for _, _, score in words), default=0) < 0.2:
        return None
    # Raters seldom agree on a word, so the scores are low; the likeliest word is the one to mark.
    scale = 0.95 / max(0.5, *(score for _, _, score in words))
    return [(begin, end, (score * scale) ** 2) for begin, end, score in words]


def _verdict(own: Example) -> float | None:
    """Whether people found a comment toxic. The teacher's `offensive` leans on tweets, and these correct it."""
    if any(share > 0.5 for _, _, share in own.spans or []):
        return 1
    return own.labels.get("jigsaw.toxic")


def _taught(source: str, gold: dict[str, Example]) -> Iterator[Row]:
    judged = shards.stored()
    if not (texts := [text for text in pool.candidates(source) if key(text) in judged and not splits.held_out(text)]):
        return
    heads = blend.heads(np.array([judged[key(text)].logits for text in texts]))
    for at, text in enumerate(texts):
        for name, value in gold[text].labels.items() if text in gold else ():
            if name in heads:
                heads[name][at] += GOLD_SHARE.get(name.split(".")[0], USUAL_GOLD_SHARE) * (value - heads[name][at])
    columns = {name: column.tolist() for name, column in blend.scores(heads).items()}
    for at, text in enumerate(texts):
        own = gold.get(text, Example(text, "train"))
        if (verdict := _verdict(own)) is not None:
            columns["offensive"][at] += VERDICT_SHARE * (verdict - columns["offensive"][at])
        offensive = columns["offensive"][at]
        described = offensive >= blend.DESCRIBED_FROM or "olid.targeted" in own.labels
        names = blend.SCORES if described else ("offensive", *PERSPECTIVE)
        spans = _spans(judged[key(text)].words, own.spans, offensive)
        yield Row(text, {name: columns[name][at] for name in names}, spans, SOURCE_WEIGHTS.get(source, 1))


def _untaught(gold: dict[str, Example]) -> Iterator[Row]:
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
    for text, own in gold.items():
        if own.spans and _verdict(own) and key(text) not in judged:
            yield Row(text, grammar.scores("marked_sentence"), _spans([], own.spans, 1))
    for example in splits.examples("ubuntu", "train")[:HELP_CHAT_ROWS]:
        if key(example.text) not in judged:
            yield Row(example.text, {"offensive": 0.05}, None, UNTAUGHT_WEIGHT / 2)


def training() -> list[Row]:
    gold, rng = _gold(), random.Random("names")
    real = [row for name in pool.NAMES for row in _taught(name, gold)]
    written = list(grammar.rows())
    groups = {
        "real": real,
        "untaught": list(_untaught(gold)),
        "written": written,
        "unknown": [Row(text, grammar.scores("clean")) for text in unknown.texts(rng)],
        "identity swaps": list(counterfactuals.identity_swaps(real)),
        "in context": list(counterfactuals.in_context(real, written, CONTEXT_ROWS)),
        "run together": list(counterfactuals.run_together(real + written, RUN_TOGETHER_ROWS)),
    }
    print({name: len(group) for name, group in groups.items()})
    distinct = {row.text: counterfactuals.with_names(row, rng) for group in groups.values() for row in group}
    # Words are only ever marked in flagged texts, so few clean ones should have a say in which.
    return [
        counterfactuals.with_emoji(
            replace(row, spans=None) if row.spans == [] and rng.random() > CLEAN_SPAN_SHARE else row, rng
        )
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
    rows.write(paths.work() / "perspective.jsonl", fair, blend.SCORES)


if __name__ == "__main__":
    main()
