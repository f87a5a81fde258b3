"""Scores for a Spark DataFrame. It needs PySpark 4.1 or later, and seemly installed on every worker."""

import functools
import pickle
from collections.abc import Iterator, Sequence

import pyarrow
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame
from pyspark.sql.functions import array, arrow_udf, inline
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import NullType, StringType

from ._classifier import Classifier, model_bytes, restore
from ._core import UsageError

__all__ = ["with_scores"]


def with_scores(
    frame: DataFrame,
    column: str | Column = "text",
    classifier: Classifier | None = None,
    *,
    fields: str | Sequence[str] | None = None,
    prefix: str = "seemly_",
) -> DataFrame:
    """The frame with the columns of `Classifier.scores` added, each named with `prefix`.

    Only the text goes to Python, in Arrow batches. The classifier travels with the job, so workers need none of its
    files, and each task uses as many threads as Spark gave it cores.
    """
    classifier = classifier or Classifier()
    kinds = [field.dataType for field in frame.select(column).schema]
    if len(kinds) != 1 or not isinstance(kinds[0], (StringType, NullType)):
        raise TypeError(f"expected one column of strings, not {', '.join(kind.simpleString() for kind in kinds)}")
    schema = classifier.scores(pyarrow.array([], pyarrow.string()), fields).schema
    added = [prefix + name for name in schema.names]
    if taken := [name for name in frame.columns if name.lower() in map(str.lower, added)]:
        raise UsageError(f"the frame already has a column {taken[0]}; drop it, or choose another prefix")
    packed = pickle.dumps((model_bytes(classifier), classifier.policy))

    def seemly_scores(batches: Iterator[pyarrow.Array]) -> Iterator[pyarrow.Array]:
        task = TaskContext.get()
        loaded = _load(packed, task.cpus() if task else 1)
        for texts in batches:
            yield loaded.scores(texts, schema.names).to_struct_array().combine_chunks()

    scores = arrow_udf(seemly_scores, from_arrow_schema(schema))(column)
    # As plain columns, a later filter on one of them would make Spark score each text twice.
    return frame.select("*", inline(array(scores)).alias(*added))


# Spark keeps its Python workers between tasks, so each loads a model once.
@functools.lru_cache(maxsize=4)
def _load(packed: bytes, threads: int) -> Classifier:
    model, policy = pickle.loads(packed)
    return restore(Classifier, model, policy, threads)
