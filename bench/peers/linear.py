"""Linear models and a word list, called from Python with their texts in memory."""

import pickle
from collections.abc import Callable, Iterable
from typing import Any

import sklearn
from costs import Entrant, warm
from harness import olid_rows, prepared
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def fitted(rows: list[dict[str, str]]) -> Any:
    """Logistic regression on TF-IDF of words, for level A of rows like OLID's."""
    pipeline = make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LogisticRegression(solver="liblinear", class_weight="balanced")
    )
    return pipeline.fit([row["tweet"] for row in rows], [row["subtask_a"] == "OFF" for row in rows])


def olid_pipeline() -> Any:
    name = f"scikit-learn-{sklearn.__version__}.pickle"
    return pickle.loads(prepared(name, lambda path: path.write_bytes(pickle.dumps(fitted(olid_rows())))).read_bytes())


def in_python(name: str, predict: Callable[[list[str]], Iterable[object]]) -> Entrant:
    return Entrant(
        name, lambda given: warm(lambda: predict(given.texts)), 500_000, lambda texts: list(map(bool, predict(texts)))
    )


def scikit_learn() -> Entrant:
    return in_python("scikit-learn", olid_pipeline().predict)


def alt_profanity_check() -> Entrant:
    import profanity_check

    return in_python("alt-profanity-check", profanity_check.predict)


def word_list() -> Entrant:
    from better_profanity_rs import profanity

    profanity.load_censor_words()
    return in_python("Word list", lambda texts: list(map(profanity.contains_profanity, texts)))
