"""Other libraries' columns in, and their tables out. A library is imported only once one of its objects has come."""

from __future__ import annotations

from . import _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def library_of(value: object) -> str | None:
    for kind in type(value).__mro__:
        library = kind.__module__.partition(".")[0]
        if library in ("numpy", "pandas", "polars", "pyarrow"):
            return library
    return None


def is_arrow(value: object) -> bool:
    return hasattr(value, "__arrow_c_array__") or hasattr(value, "__arrow_c_stream__")


def is_column(value: object) -> bool:
    if isinstance(value, (str, bytes, bytearray)):
        return False
    return hasattr(value, "__iter__") or is_arrow(value)


def readable(column: Any) -> object:
    """The column as the engine takes it: in Arrow if it is there already, else as its Python objects."""
    if type(column) in (list, tuple):
        return column
    kind = type(column).__name__
    if not is_column(column):
        raise TypeError(f"expected a list or a column of texts, not {kind}; for one text, use classify")
    if isinstance(column, (set, frozenset)):
        raise TypeError(f"a {kind} has no order to match the results to; pass a list")
    library = library_of(column)
    if getattr(column, "ndim", 1) != 1 or (library is None and hasattr(column, "keys")):
        raise TypeError(f'expected one column of texts, not a whole {kind}: pass table["text"] or the like')
    if library == "numpy":
        return column.tolist()
    if library == "pandas":
        if getattr(column.dtype, "storage", None) != "pyarrow":
            return column.tolist()
        return getattr(column, "array", column).__arrow_array__()
    if library == "polars" and str(getattr(column, "dtype", "")) == "Object":
        return column.to_list()
    return column


def table_like(column: Any, table: _core.Table) -> Any:
    """The table in the library that the column came from."""
    library = library_of(column)
    if library == "numpy":
        return _numpy_table(table)
    if library == "pandas":
        return _pandas_table(table, column)
    if library == "polars":
        import polars

        return polars.DataFrame(table)
    if library == "pyarrow":
        import pyarrow

        return pyarrow.table(table)
    return table if is_arrow(column) else table.to_lists()


# In these views a score is NaN for null, and the other columns are small integers, with -1 for null.


def _numpy_table(table: _core.Table) -> dict[str, Any]:
    import numpy

    columns = table._views()
    for name, values in columns.items():
        if name == "target":
            columns[name] = numpy.array([*_core.TARGETS, None])[values]
        elif values.dtype.kind == "i":
            columns[name] = numpy.ma.array(values == 1, mask=values < 0, fill_value=False)
    return columns


def _pandas_table(table: _core.Table, column: Any) -> Any:
    import pandas

    columns = table._views()
    for name, values in columns.items():
        if name == "target":
            columns[name] = pandas.Categorical.from_codes(values, _core.TARGETS)
        elif values.dtype.kind == "i":
            columns[name] = pandas.arrays.BooleanArray(values == 1, values < 0)
    return pandas.DataFrame(columns, index=column.index if isinstance(column, pandas.Series) else None, copy=False)
