"""Labelled texts in Python's memory as JSON Lines, for the program to read."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ._columns import is_column, library_of
from ._core import UsageError


def json_lines(data: object, labels: object) -> Iterator[bytes]:
    rows = _rows(data) if labels is None else _rows_of_columns({"text": data, **_label_columns(labels)})
    encode = json.JSONEncoder(default=_plain).encode
    for row in rows:
        if not isinstance(row, Mapping):
            raise TypeError(f"a row is of type {type(row).__name__}; pass a table, or texts and their labels")
        known = {str(name): value for name, value in row.items()}
        known.update({name: None for name, value in known.items() if isinstance(value, float) and math.isnan(value)})
        yield encode(known).encode() + b"\n"


def columns_of(table: Any) -> Mapping[Any, Any] | None:
    """None for anything but a table of columns."""
    if isinstance(table, Mapping):
        return table
    library = library_of(table)
    if library in ("pandas", "polars", "pyarrow") and hasattr(table, "columns"):
        return {name: table[name] for name in (table.column_names if library == "pyarrow" else table.columns)}
    return None


def _label_columns(labels: object) -> dict[Any, list[object]]:
    columns = {name: _values(name, column) for name, column in (columns_of(labels) or {"label": labels}).items()}
    if "text" in columns:
        raise UsageError("a column of labels is called text, which is the name of the texts; rename it")
    for name, values in columns.items():
        if any(isinstance(value, Mapping) or is_column(value) for value in values):
            raise TypeError(f"{name} has several values for a text; pass a dict with a named column for each score")
    return columns


def _rows(table: Any) -> Iterable[object]:
    if (columns := columns_of(table)) is not None:
        return _rows_of_columns(columns)
    if not is_column(table):
        raise TypeError(f"the data is of type {type(table).__name__}; expected a path, a table, or texts and labels")
    return table


def _rows_of_columns(columns: Mapping[Any, Any]) -> Iterable[object]:
    lists = {name: _values(name, column) for name, column in columns.items()}
    if len({len(values) for values in lists.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(values)}" for name, values in lists.items())
        raise UsageError(f"the columns differ in length: {lengths}")
    return (dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True))


def _values(name: object, column: Any) -> list[object]:
    if not is_column(column):
        raise TypeError(f"{name} is one {type(column).__name__}; expected a column. For a file, use label=COLUMN")
    if library_of(column) == "pyarrow":
        return column.to_pylist()
    return column.tolist() if hasattr(column, "tolist") else list(column)


def _plain(value: Any) -> object:
    if isinstance(value, (bytes, bytearray)):
        raise TypeError("the data holds bytes; decode them first")
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if library_of(value) == "numpy":
        plain = value.tolist()
        return None if plain != plain else plain
    return str(value)
