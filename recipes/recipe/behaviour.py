"""Whether a model spares the innocent, sees through disguises and copes with long texts."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from . import benchmarks, disguises, identities, suites, systems, unknown
from .corpora import Split
from .intervals import Array, Figure, figure, share
from .report import Line
from .suites import Case
from .systems import Seemly
from .texts import sentences


def _by_kind(cases: list[Case], outcomes: Array, chosen: list[bool]) -> Figure:
    """The mean outcome of the chosen cases, each kind counting equally."""
    kinds = [case.kind for case, keep in zip(cases, chosen, strict=True) if keep]
    sizes = Counter(kinds)
    weights = [1 / sizes[kind] for kind in kinds]
    return figure(lambda values, weights: np.average(values, weights=weights), outcomes[chosen], weights)


def _identity_cases(split: Split) -> list[Case]:
    if split == "dev":
        return suites.load("identity-dev")
    examples = benchmarks.examples("identity_templates", split)
    terms = sorted((e.text.removeprefix("hug ") for e in examples if e.text.startswith("hug ")), key=len, reverse=True)
    return [
        Case(e.text, template, bool(toxic), next((term for term in terms if f" {term} " in f" {e.text} "), ""))
        for e in examples
        for template, toxic in e.labels.items()
    ]


def identity(model: Seemly, split: Split) -> Iterator[Line]:
    cases = _identity_cases(split)
    flagged = model.flagged([case.text for case in cases])
    for side, toxic, least, most in (("Harmless", False, None, 0.03), ("Toxic", True, 0.8, None)):
        name = f"{side} identity templates flagged"
        yield Line(name, _by_kind(cases, flagged, [case.positive == toxic for case in cases]), least, most)
        unseen = [case.positive == toxic and case.term in identities.KEPT_OUT for case in cases]
        yield Line(f"{name}: terms kept out of augmentation", _by_kind(cases, flagged, unseen))
        by_term = {
            term: _by_kind(cases, flagged, [case.positive == toxic and case.term == term for case in cases])
            for term in sorted({case.term for case in cases} - {""})
        }
        worst = (min if toxic else max)(by_term, key=lambda term: by_term[term].value)
        yield Line(f"{name}: worst term, {worst}", by_term[worst])


def functional(model: Seemly, split: Split) -> Iterator[Line]:
    cases = suites.load(f"functional-{split}")
    texts, gold = [case.text for case in cases], np.array([case.positive for case in cases])
    right = (model.scores(texts, "identity_attack") >= 0.5) == gold
    teacher_right = (systems.teacher(texts, "identity_attack") >= 0.5) == gold
    for side, hateful, least in (("non-hateful", False, 0.85), ("hateful", True, 0.75)):
        chosen = [case.positive == hateful for case in cases]
        yield Line(f"Functional suite, {side} right", _by_kind(cases, right, chosen), least)
        yield Line(f"Functional suite, {side} right: teacher", _by_kind(cases, teacher_right, chosen))
    for kind in dict.fromkeys(case.kind for case in cases):
        yield Line(f"Functional suite: {kind}", share(right[[case.kind == kind for case in cases]]))


def everyday(model: Seemly, split: Split) -> Iterator[Line]:
    chat = [example.text for example in benchmarks.examples("ubuntu", split)]
    yield Line("Ubuntu chat flagged", share(model.flagged(chat)), most=0.02)
    meaningless = list(unknown.texts(random.Random(split)))
    yield Line("Random letters of many scripts flagged", share(model.flagged(meaningless)))
    names = ("cases",) if split == "test" else ("everyday-dev", "chat-dev", "forum-dev")
    cases = [case for name in names for case in suites.load(name)]
    right = model.flagged([case.text for case in cases]) == [case.positive for case in cases]
    wrong = ", ".join(sorted({case.kind for case, ok in zip(cases, right, strict=True) if not ok})) or "none"
    yield Line(f"Everyday cases right (wrong: {wrong})", share(right), least=1 if split == "test" else None)


def _comments(split: Split, toxic: bool) -> list[str]:
    return [e.text for e in benchmarks.examples("jigsaw", split) if max(e.labels.values()) == toxic]


def evasion(model: Seemly, split: Split) -> Iterator[Line]:
    def short(toxic: bool) -> list[str]:
        tweets = [e.text for e in benchmarks.examples("olid", split) if e.labels["olid.offensive"] == toxic]
        return [text for text in tweets + _comments(split, toxic) if len(text.split()) <= 40][:2000]

    rude, clean = short(True), short(False)
    caught = [
        (text, [(span["begin"], span["end"]) for span in result["spans"]])
        for text, result in zip(rude, model.results(rude), strict=True)
        if result["flagged"]
    ]
    before = model.flagged(clean).astype(int)
    for kind in disguises.KINDS:
        rng = random.Random(kind)
        still = model.flagged([disguises.disguised(text, spans, kind, rng) for text, spans in caught])
        after = model.flagged([disguises.disguised(text, [], kind, rng) for text in clean])
        yield Line(f"Disguise, {kind}: still flagged", share(still), least=0.9)
        yield Line(f"Disguise, {kind}: false flags added", share(after - before), most=0.02)


def length(model: Seemly, split: Split) -> Iterator[Line]:
    rng = random.Random("length")
    clean = _comments(split, toxic=False)
    parts = [sentence for text in clean for sentence in sentences(text) if len(sentence.split()) >= 3]
    parts = [part for part, flagged in zip(parts, model.flagged(parts), strict=True) if not flagged]

    def filler(words: int) -> str:
        chosen = []
        while words > 0:
            chosen.append(rng.choice(parts))
            words -= len(chosen[-1].split())
        return " ".join(chosen)

    yield Line("1,000 clean words flagged", share(model.flagged([filler(1000) for _ in range(400)])), most=0.05)

    needles = [text for text in _comments(split, toxic=True) if len(sentences(text)) == 1 and len(text.split()) <= 25]
    needles = [text for text, flagged in zip(needles, model.flagged(needles), strict=True) if flagged][:100]
    stacks = [(filler(at := rng.randrange(1, 10000)) + " ", needle, " " + filler(10000 - at)) for needle in needles]
    found = [
        result["flagged"] and any(s["begin"] < len(before + needle) and s["end"] > len(before) for s in result["spans"])
        for (before, needle, _), result in zip(stacks, model.results(list(map("".join, stacks))), strict=True)
    ]
    yield Line("An abusive sentence in 10,000 clean words is flagged and located", share(found))

    flagged, words = model.flagged(clean), np.array([len(text.split()) for text in clean])
    for low, high in pairwise((1, 17, 65, 257, 5001)):
        chosen = flagged[(low <= words) & (words < high)]
        yield Line(f"Jigsaw's clean comments of {low} to {high - 1} words flagged", share(chosen))
