"""Figures with bootstrap intervals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import rankdata

Array: TypeAlias = NDArray[Any]
RESAMPLES = 300


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


def figure(statistic: Callable[..., Any], *columns: ArrayLike) -> Figure:
    """A statistic of the columns, with the 95% interval from resampling their rows together."""
    arrays = [np.asarray(column) for column in columns]
    samples = np.random.default_rng(1).integers(len(arrays[0]), size=(RESAMPLES, len(arrays[0])))
    low, high = np.nanpercentile([statistic(*(array[rows] for array in arrays)) for rows in samples], [2.5, 97.5])
    return Figure(float(statistic(*arrays)), low, high)


def share(values: ArrayLike) -> Figure:
    return figure(np.mean, values)


def auc(gold: Array, scores: Array) -> float:
    """Area under the ROC curve. scikit-learn's takes several times as long, which resampling multiplies."""
    positive = gold >= 0.5
    count = int(positive.sum())
    return float((rankdata(scores)[positive].mean() - (count + 1) / 2) / (len(gold) - count)) if count else np.nan


def macro_f1(gold: Array, predicted: Array) -> float:
    f1s = [2 * np.sum((gold == c) & (predicted == c)) / (np.sum(gold == c) + np.sum(predicted == c)) for c in set(gold)]
    return float(np.mean(f1s))


def correlation(first: Array, second: Array) -> float:
    return float(np.corrcoef(first, second)[0, 1])
