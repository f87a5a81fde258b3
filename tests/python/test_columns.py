import gc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import seemly


def row_of(result):
    if result is None:
        return dict.fromkeys(row_of(seemly.classify("")))
    return {"flagged": result.flagged, "target": result.target, "unfamiliar": result.unfamiliar, **result.scores}


def expected_for(texts):
    rows = [row_of(seemly.classify(text)) for text in texts]
    return {name: [row[name] for row in rows] for name in row_of(None)}


@pytest.fixture(scope="module")
def holed(texts):
    return [None if row % 11 == 10 else text for row, text in enumerate(texts)]


@pytest.fixture(scope="module")
def expected(holed):
    return expected_for(holed)


class Foreign:
    """A column of a library that Seemly has never heard of."""

    def __init__(self, capsules):
        self.__arrow_c_array__ = lambda: capsules


def test_a_list_gives_a_dict_of_lists(holed, expected):
    table = seemly.scores(holed)
    assert table == expected
    assert list(table) == ["flagged", "target", "unfamiliar", *seemly.Classifier().score_names]


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view()], ids=str)
def test_arrow_strings_of_every_layout(holed, expected, kind):
    array = pa.array(holed, kind)
    padded = pa.array(["before"] * 3 + holed + ["after"], kind)
    chunked = pa.chunked_array([array[:5], array[5:5], array[5:1001], array[1001:]])
    for column in (array, padded[3:-1], chunked):
        table = seemly.scores(column)
        table.validate(full=True)
        assert table.to_pydict() == expected
    assert table.schema.types[:4] == [pa.bool_(), pa.string(), pa.bool_(), pa.float32()]
    assert seemly.classify(chunked) == seemly.classify(holed)
    assert seemly.censor(chunked) == seemly.censor(holed)


@pytest.mark.parametrize("values", [pa.string(), pa.large_string(), pa.string_view()], ids=str)
@pytest.mark.parametrize("index", ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"])
def test_arrow_dictionaries(index, values):
    words = pa.array(["cut off", "hello", None, "you are an idiot", ""], values)[1:]
    first = pa.DictionaryArray.from_arrays(pa.array([3, 2, None, 1, 0, 3, 2], index), words)[1:]
    second = pa.DictionaryArray.from_arrays(pa.array([0], index), pa.array(["another"], values))
    texts = ["you are an idiot", None, None, "hello", "", "you are an idiot", "another"]
    assert seemly.scores(pa.chunked_array([first, second])).to_pydict() == expected_for(texts)


@pytest.mark.parametrize("kind", [object, "str", "string[python]", "category", pd.ArrowDtype(pa.string())], ids=str)
def test_pandas_keeps_its_index(holed, expected, kind):
    series = pd.Series(holed, index=range(len(holed), 0, -1), dtype=kind)
    frame = seemly.scores(series)
    assert frame.index.equals(series.index)
    assert pa.Table.from_pandas(frame, preserve_index=False).to_pydict() == expected
    assert len(series[frame["flagged"]]) == expected["flagged"].count(True)
    assert seemly.scores(pd.Index(series)).equals(frame.reset_index(drop=True))
    assert seemly.scores(series.array).equals(frame.reset_index(drop=True))
    frame.loc[1, "offensive"] = 0.5


@pytest.mark.parametrize("kind", [pl.String, pl.Categorical, pl.Object], ids=str)
def test_polars(holed, expected, kind):
    series = pl.concat([pl.Series(["cut off", *holed[:7]], dtype=kind), pl.Series(holed[7:], dtype=kind)])[1:]
    assert seemly.scores(series).to_dict(as_series=False) == expected


def test_numpy(holed, expected):
    for kind in (object, np.dtypes.StringDType(na_object=None)):
        table = seemly.scores(np.array(holed, kind))
        assert {name: pa.array(values, from_pandas=True).to_pylist() for name, values in table.items()} == expected
    fixed = np.array(["you are an idiot", "skipped", "héllo"])[::2]
    assert fixed[seemly.scores(fixed)["flagged"]].tolist() == ["you are an idiot"]
    assert seemly.classify(fixed[0]).flagged


def test_any_other_arrow_column_gives_a_table_that_others_can_read(holed, expected):
    column = Foreign(pa.array(holed).__arrow_c_array__())
    table = seemly.scores(column)
    assert (type(table), len(table)) == (seemly.Table, len(holed))
    assert table.to_lists() == pa.table(table).to_pydict() == expected
    one_column = pa.table(table)["insult"]
    del table
    gc.collect()
    assert one_column.to_pylist() == expected["insult"]
    with pytest.raises(ValueError, match="already been read"):
        seemly.scores(column)


def test_arrow_columns_are_given_back():
    before = pa.total_allocated_bytes()
    for column in (pa.array(["hello"] * 100), pa.chunked_array([["hello"] * 100] * 2)):
        seemly.scores(column)
    with pytest.raises(TypeError):
        seemly.scores(pa.chunked_array([[1, 2]]))
    del column
    gc.collect()
    assert pa.total_allocated_bytes() <= before


@pytest.mark.parametrize("count", [0, 3])
def test_columns_of_nothing_may_be_of_any_type(count):
    expected = expected_for([None] * count)
    for column in (
        pa.nulls(count),
        pa.nulls(count, pa.float64()),
        pl.Series([None] * count),
        pd.Series([np.nan] * count),
    ):
        assert pa.table(seemly.scores(column)).select(list(expected)).to_pydict() == expected
    assert seemly.scores([pd.NA, pd.NaT, np.float32("nan")][:count]) == expected
    assert seemly.scores(pa.chunked_array([], pa.string())).num_rows == 0


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("hello", "for one text, use classify"),
        (None, "a list or a column"),
        (pa.array([1, 2]), "Arrow format 'l'"),
        (pa.array([b"hello"]), "not of bytes"),
        (pa.array([1]).dictionary_encode(), "Arrow format 'l'"),
        (pa.table({"text": ["hello"]}), "one column"),
        (pl.DataFrame({"text": ["hello"]}), "one column"),
        (pd.DataFrame({"text": ["hello"]}), "one column"),
        (np.array([["hello"]]), "one column"),
        (np.array([b"hello"]), "decode it first"),
        (pd.Series(["hello", 7]), "index 1 is of type int"),
    ],
)
def test_other_columns_are_refused(column, message):
    with pytest.raises(TypeError, match=message):
        seemly.scores(column)


def test_fields_choose_and_order_the_columns():
    result = seemly.classify("idiot")
    table = seemly.scores(["idiot"], ["insult", "blocked", "scores.threat", "insult"])
    assert list(table.items()) == [
        ("insult", [result.scores["insult"]]),
        ("blocked", [False]),
        ("threat", [result.scores["threat"]]),
    ]
    assert seemly.scores(["idiot"], "flagged") == {"flagged": [True]}
    with pytest.raises(ValueError, match="no score 'rude'; it has offensive"):
        seemly.scores(["idiot"], ["rude"])
