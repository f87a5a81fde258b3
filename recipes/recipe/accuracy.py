"""How well a model agrees with the labels of held-out corpora."""

from collections.abc import Iterator

import numpy as np

from . import benchmarks, systems
from .corpora import OLID_TARGETS, PERSPECTIVE, Example, Split
from .intervals import Array, auc, correlation, figure, macro_f1, share
from .report import Line
from .systems import Seemly

JIGSAW_SCORES = {
    **{"toxic": "toxicity", "severe_toxic": "severe_toxicity", "obscene": "profanity"},
    **{"threat": "threat", "insult": "insult", "identity_hate": "identity_attack"},
}
_LEVELS = {
    "a": ("olid.offensive", np.array(["NOT", "OFF"])),
    "b": ("olid.targeted", np.array(["UNT", "TIN"])),
    "c": ("olid.individual", np.array(list(OLID_TARGETS))),
}


def _columns(examples: list[Example], label: str) -> tuple[list[str], Array]:
    labelled = [example for example in examples if label in example.labels]
    return [example.text for example in labelled], np.array([example.labels[label] for example in labelled])


def _olid_level(split: Split, task: str) -> tuple[list[str], Array]:
    label, classes = _LEVELS[task]
    examples = benchmarks.examples("olid", split)
    texts, gold = _columns(examples, label)
    if task == "c":
        gold = np.argmax([_columns(examples, f"olid.{name}")[1] for name in OLID_TARGETS.values()], 0)
    return texts, classes[gold.astype(int)]


def teacher_on_olid(texts: list[str], task: str) -> Array:
    """The teacher's own OLID heads, with the one free number of each level chosen on the development split."""
    label, classes = _LEVELS[task]

    def decide(texts: list[str], setting: float) -> Array:
        if task != "c":
            return np.asarray(classes[(systems.teacher(texts, label) >= setting).astype(int)])
        scores = np.array([systems.teacher(texts, f"olid.{name}") for name in OLID_TARGETS.values()])
        return np.asarray(classes[np.argmax(scores / scores.mean(1, keepdims=True) ** setting, 0)])

    known, gold = _olid_level("dev", task)
    return decide(texts, max((step / 20 for step in range(1, 20)), key=lambda s: macro_f1(gold, decide(known, s))))


def olid(model: Seemly, split: Split) -> Iterator[Line]:
    for task, least in (("a", 0.81), ("b", 0.70), ("c", 0.60)):
        texts, gold = _olid_level(split, task)
        name = f"OLID level {task.upper()}, macro-F1"
        yield Line(name, figure(macro_f1, gold, model.offenseval(texts, task)), least=least)
        yield Line(f"{name}: teacher", figure(macro_f1, gold, teacher_on_olid(texts, task)))
    texts, gold = _columns(benchmarks.examples("olid", split), "olid.offensive")
    yield Line("OLID level A, ROC-AUC", figure(auc, gold, model.scores(texts, "offensive")))


def jigsaw(model: Seemly, split: Split) -> Iterator[Line]:
    examples = benchmarks.examples("jigsaw", split)
    gold = np.array([[example.labels[f"jigsaw.{label}"] for label in JIGSAW_SCORES] for example in examples])
    scores = model.scores([example.text for example in examples], *JIGSAW_SCORES.values())
    mean = figure(lambda gold, scores: np.mean(list(map(auc, gold.T, scores.T))), gold, scores)
    yield Line("Jigsaw, mean ROC-AUC of six labels", mean, least=0.97)
    for column, label in enumerate(JIGSAW_SCORES):
        yield Line(f"Jigsaw {label}, ROC-AUC", figure(auc, gold[:, column], scores[:, column]))


def spans(model: Seemly, split: Split) -> Iterator[Line]:
    examples = benchmarks.examples("toxic_spans", split)
    f1s = []
    for example, result in zip(examples, model.results([example.text for example in examples]), strict=True):
        gold = {at for begin, end, _ in example.spans or [] for at in range(begin, end)}
        found = {at for span in result["spans"] for at in range(span["begin"], span["end"])}
        f1s.append(2 * len(gold & found) / (len(gold) + len(found)) if gold or found else 1)
    yield Line("Toxic spans, character F1", share(f1s), least=0.64)


def perspective(model: Seemly, split: Split) -> Iterator[Line]:
    for name in PERSPECTIVE:
        texts, real = _columns(benchmarks.examples("perspective", split), f"perspective.{name}")
        ours = model.scores(texts, name)
        least = 0.85 if name == "toxicity" else None
        yield Line(f"Perspective {name}, correlation", figure(correlation, real, ours), least=least)
        if name == "toxicity":
            ratio = figure(lambda real, ours: np.sum(ours >= 0.8) / np.sum(real >= 0.8), real, ours)
            yield Line("Perspective toxicity, our share at 0.8 or more over its share", ratio, least=0.8, most=1.2)


def unseen(model: Seemly, split: Split) -> Iterator[Line]:
    for corpus in benchmarks.UNSEEN:
        texts, gold = _columns(benchmarks.examples(corpus, split), "abusive")
        ours = model.scores(texts, "offensive")
        yield Line(f"{corpus}, ROC-AUC", figure(auc, gold, ours))
        for name, theirs, least in (
            ("the teacher", systems.teacher(texts, "offensive"), -0.02),
            ("alt-profanity-check", systems.alt_profanity_check(texts), 0),
            ("fastText", systems.fasttext(texts), 0),
        ):
            lead = figure(lambda gold, ours, theirs: auc(gold, ours) - auc(gold, theirs), gold, ours, theirs)
            yield Line(f"{corpus}, lead over {name} ({auc(gold, theirs):.3f})", lead, least=least)


def dynahate(model: Seemly, split: Split) -> Iterator[Line]:
    texts, gold = _columns(benchmarks.examples("dynahate", split), "dynahate.hate")
    ours, theirs = model.scores(texts, "identity_attack"), systems.teacher(texts, "dynahate.hate")
    for name, scores in (("dynahate", ours), ("dynahate: teacher", theirs)):
        yield Line(f"{name}, ROC-AUC", figure(auc, gold, scores))
        yield Line(f"{name}, accuracy at 0.5", share((scores >= 0.5) == gold))
