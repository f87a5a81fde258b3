"""Blends the teacher's heads, one for each corpus label, into the twelve scores that the student learns."""

import numpy as np

from .corpora import PERSPECTIVE
from .heads import HEADS
from .shards import Floats, sigmoid

TARGETS = ("individual", "group", "other")
CONDITIONAL = ("targeted", *TARGETS)  # these mean something only of an offensive text
DESCRIBED_FROM = 0.3  # so they are taught only where `offensive` reaches this
SCORES = ("offensive", *CONDITIONAL, *PERSPECTIVE)

Heads = dict[str, Floats]


def heads(logits: Floats) -> Heads:
    """Each head's probabilities, from a row of logits for each text."""
    return dict(zip(HEADS, sigmoid(logits).T, strict=True))


def _mix(heads: Heads, weights: dict[str, float], bias: float = 0) -> Floats:
    """A weighted sum of heads, as logits."""
    clipped = np.clip([heads[name] for name in weights], 3e-4, 1 - 3e-4)
    return sigmoid(np.array(list(weights.values())) @ np.log(clipped / (1 - clipped)) + bias)


def scores(heads: Heads) -> dict[str, Floats]:
    """The weights were chosen on development splits. Biases put 0.5 where a text is as likely as not to qualify."""
    rude = _mix(heads, {"olid.offensive": 0.85, "jigsaw.toxic": 0.15, "perspective.toxicity": 0.25}, 0.1)
    hate = _mix(heads, {"jigsaw.identity_hate": 0.7, "dynahate.hate": 0.4, "gab.hate": 0.3, "civil.identity": 0.2}, 1.9)
    threat = _mix(heads, {"perspective.threat": 0.9, "jigsaw.threat": 0.4, "jigsaw.toxic": 0.1}, 1.2)
    # Perspective takes any mention of violence for a threat, so only this stricter blend makes a text offensive.
    menace = _mix(heads, {"jigsaw.threat": 1.0, "jigsaw.toxic": 0.3, "olid.individual": 0.3})
    # Squaring keeps a faint suspicion of hate from raising the other scores.
    attack = np.maximum(hate**2, menace)
    targets = np.array([heads[f"olid.{name}"] for name in TARGETS])
    return {
        "offensive": 1 - (1 - rude) * (1 - attack),
        "targeted": np.maximum(_mix(heads, {"olid.targeted": 1.15}), attack),
        **dict(zip(TARGETS, targets / targets.sum(0), strict=True)),
        "toxicity": np.maximum(_mix(heads, {"perspective.toxicity": 0.85, "jigsaw.toxic": 0.25}, 0.1), attack),
        "severe_toxicity": _mix(heads, {"perspective.severe_toxicity": 0.9, "jigsaw.severe_toxic": 0.3}, 0.8),
        "insult": _mix(heads, {"perspective.insult": 0.8, "jigsaw.insult": 0.35}, 0.4),
        "profanity": _mix(heads, {"perspective.profanity": 0.85, "jigsaw.obscene": 0.25}, 0.3),
        "threat": threat,
        "identity_attack": hate,
        "sexually_explicit": _mix(heads, {"perspective.sexually_explicit": 1.0, "sbic.lewd": 0.2}, 0.3),
    }
