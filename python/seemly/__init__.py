"""Whether a text is offensive, in what way, against whom, and which words make it so.

>>> import seemly
>>> seemly.classify("you are an idiot").flagged
True
"""

from ._classifier import Classifier
from ._core import VERSION, Error, Result, Sentence, Span, Table, UsageError
from ._policy import Policy
from ._training import evaluate, train

__all__ = [
    "Classifier",
    "Error",
    "Policy",
    "Result",
    "Sentence",
    "Span",
    "Table",
    "UsageError",
    "censor",
    "classify",
    "evaluate",
    "scores",
    "train",
]
__version__ = VERSION

_embedded = Classifier()
classify = _embedded.classify
censor = _embedded.censor
scores = _embedded.scores
