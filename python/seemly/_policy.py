from __future__ import annotations

from . import _core

TYPE_CHECKING = False  # Importing typing would take longer than loading the model.
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from _typeshed import StrPath


class Policy:
    """A community's own rules, laid over the model's default policy.

    `thresholds` says from where each score flags a text, or None for never. The words and phrases in `allow` count
    toward no score, and those in `block` always flag a text. A Classifier keeps a copy of its policy.
    """

    __module__ = "seemly"

    def __init__(
        self, thresholds: Mapping[str, float | None] | None = None, allow: Iterable[str] = (), block: Iterable[str] = ()
    ) -> None:
        if thresholds is not None and not hasattr(thresholds, "items"):
            raise TypeError('thresholds must be a dict, such as {"threat": 0.3}; to read a file, use Policy.load')
        self.thresholds = {score: _threshold(score, value) for score, value in (thresholds or {}).items()}
        self.allow = _phrases("allow", allow)
        self.block = _phrases("block", block)

    @classmethod
    def load(cls, path: StrPath) -> Policy:
        """Reads a policy's TOML file."""
        return from_core(_core.Policy.load(path))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Policy) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"Policy(thresholds={self.thresholds}, allow={self.allow}, block={self.block})"


def _threshold(score: str, value: float | None) -> float | None:
    # As in a policy's file, false turns a score off. Taken for 0, it would flag every text.
    if value is None or value is False:
        return None
    if value is True or not hasattr(value, "__float__"):
        raise TypeError(f"the threshold of {score!r} is {value!r}; expected a number from 0 to 1, or None for off")
    return float(value)


def _phrases(name: str, phrases: Iterable[str]) -> list[str]:
    listed = list(phrases)
    if isinstance(phrases, str) or not all(isinstance(phrase, str) for phrase in listed):
        raise TypeError(f'{name} must be a list of strings, such as ["a word", "another"]')
    return listed


def from_core(policy: _core.Policy) -> Policy:
    return Policy(policy.thresholds(), policy.allow, policy.block)


def to_core(policy: Policy | StrPath | None, threshold: float | None) -> _core.Policy:
    if isinstance(policy, Policy):
        made = _core.Policy()
        made.allow, made.block = policy.allow, policy.block
        for score, value in policy.thresholds.items():
            made.set_threshold(score, _threshold(score, value))
    elif policy is None:
        made = _core.Policy()
    elif isinstance(policy, str) or hasattr(policy, "__fspath__"):
        made = _core.Policy.load(policy)
    else:
        raise TypeError(f"policy is of type {type(policy).__name__}; expected a seemly.Policy or a TOML file's path")
    if threshold is not None:
        made.set_threshold("offensive", _threshold("offensive", threshold))
    return made
