from __future__ import annotations

from . import _core
from ._columns import is_column, readable, table_like
from ._memory_file import MemoryFile
from ._policy import Policy, from_core, to_core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Protocol, TypeAlias, overload

    from _typeshed import StrPath

    from ._core import Result

    class ArrowArray(Protocol):
        def __arrow_c_array__(self) -> object: ...

    class ArrowStream(Protocol):
        def __arrow_c_stream__(self) -> object: ...

    Column: TypeAlias = Iterable[Any] | ArrowArray | ArrowStream


class Classifier:
    """A model with a policy. It never changes, and may be shared by threads, pickled and forked.

    `model` is a file from `seemly train`; without one, the embedded model is used. `policy` is a Policy or the path of
    its file, and `threshold` sets that of the score `offensive`. Lists and columns are worked on by at most `threads`
    threads; by default, one for each core.
    """

    __module__ = "seemly"

    def __init__(
        self,
        model: StrPath | None = None,
        policy: Policy | StrPath | None = None,
        *,
        threshold: float | None = None,
        threads: int | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise _core.UsageError(f"threads is {threads}; expected 1 or more, or None for one on each core")
        self._is_embedded = model is None or model == "default"
        self._policy = to_core(policy, threshold)
        self._threads = threads
        self._engine = _core.Engine(None if self._is_embedded else model, self._policy, threads or 0)

    if TYPE_CHECKING:

        @overload
        def classify(self, texts: str) -> Result: ...  # type: ignore[overload-overlap]
        @overload
        def classify(self, texts: float | None) -> None: ...
        @overload
        def classify(self, texts: Iterable[str]) -> list[Result]: ...
        @overload
        def classify(self, texts: Column) -> list[Result | None]: ...

    def classify(self, texts: object) -> object:
        """The Result for a text, or a list with one for each of many. A null text, such as None or NaN, gives None."""
        if type(texts) is str or not is_column(texts):
            return self._engine.classify_one(texts)
        return self._engine.classify_many(readable(texts))

    if TYPE_CHECKING:

        @overload
        def censor(  # type: ignore[overload-overlap]
            self, texts: str, *, mask: str = "*", keep_first: bool = False, replacement: str | None = None
        ) -> str: ...
        @overload
        def censor(
            self, texts: float | None, *, mask: str = "*", keep_first: bool = False, replacement: str | None = None
        ) -> None: ...
        @overload
        def censor(
            self, texts: Iterable[str], *, mask: str = "*", keep_first: bool = False, replacement: str | None = None
        ) -> list[str]: ...
        @overload
        def censor(
            self, texts: Column, *, mask: str = "*", keep_first: bool = False, replacement: str | None = None
        ) -> list[str | None]: ...

    def censor(
        self, texts: object, *, mask: str = "*", keep_first: bool = False, replacement: str | None = None
    ) -> object:
        """The text, or a list of the texts, with the offending words hidden.

        `mask` is written for each of their characters, but for the first if `keep_first`. A `replacement` is written
        for each word or phrase as a whole instead.
        """
        if replacement is not None:
            if mask != "*" or keep_first:
                raise _core.UsageError("replacement stands for a whole word, so it cannot go with mask or keep_first")
            mask = ""  # The engine takes an empty replacement for none, and then masks.
        if type(texts) is str or not is_column(texts):
            return self._engine.censor_one(texts, mask, keep_first, replacement or "")
        return self._engine.censor_many(readable(texts), mask, keep_first, replacement or "")

    def scores(self, column: Column, fields: str | Sequence[str] | None = None) -> Any:
        """A table with a row for each text: `flagged`, `target`, `unfamiliar` and each score, or the chosen `fields`.

        The table is of the column's own library: a pandas or Polars DataFrame, a pyarrow Table, a dict of NumPy arrays
        or, for a list, a dict of lists. Any other Arrow column gives a seemly.Table. A null text gives a row of nulls.
        """
        names = [fields] if isinstance(fields, str) else [] if fields is None else list(fields)
        return table_like(column, self._engine.scores(readable(column), names))

    @property
    def score_names(self) -> list[str]:
        return list(self._engine.thresholds())

    @property
    def thresholds(self) -> dict[str, float | None]:
        """From where each score flags a text under the policy, or None if it never does."""
        return self._engine.thresholds()

    @property
    def policy(self) -> Policy:
        """A copy of the rules that were laid over the model's own."""
        return from_core(self._policy)

    def save(self, path: StrPath) -> None:
        """Writes the model, without the policy, as a file that every part of Seemly reads."""
        self._engine.save(path)

    def __repr__(self) -> str:
        return f"<seemly.Classifier with the {'embedded ' * self._is_embedded}model {self._engine.checksum()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # By value, since the files may have changed, or be on another machine.
        return restore, (type(self), model_bytes(self), self.policy, self._threads), _own_attributes(self)


def model_bytes(classifier: Classifier) -> bytes | None:
    """None for the embedded model."""
    return None if classifier._is_embedded else classifier._engine.model_bytes()


def _own_attributes(classifier: Classifier) -> dict[str, object]:
    """Those that a subclass has added."""
    ours = ("_is_embedded", "_policy", "_threads", "_engine")
    return {name: value for name, value in vars(classifier).items() if name not in ours}


def restore(kind: type[Classifier], model: bytes | None, policy: Policy, threads: int | None) -> Classifier:
    classifier = object.__new__(kind)
    if model is None:
        Classifier.__init__(classifier, None, policy, threads=threads)
    else:
        with MemoryFile() as file:
            file.write([model])
            Classifier.__init__(classifier, file.path, policy, threads=threads)
    return classifier
