"""The held-out sets on which teacher and student are measured."""

from . import splits, suites
from .corpora import Example, Split

UNSEEN = ("hasoc2019", "hasoc2020", "conda", "ethos")

# Development sets are samples, to spare the teacher's time. Test sets are whole.
_DEVELOPMENT_ROWS = {"hasoc2019": 1500, "hasoc2020": 1500, "conda": 4000, "dynahate": 2000}
_FOR_TEACHER: dict[Split, tuple[str, ...]] = {
    "dev": ("olid", "perspective", *UNSEEN, "dynahate", "jigsaw", "toxic_spans"),
    "test": ("olid", "perspective", *UNSEEN, "dynahate"),
}


def examples(corpus: str, split: Split) -> list[Example]:
    return splits.examples(corpus, split)[: _DEVELOPMENT_ROWS.get(corpus) if split == "dev" else None]


def for_teacher(corpus: str, split: Split) -> list[Example]:
    """Of Jigsaw's comments, only the short ones."""
    return [e for e in examples(corpus, split) if corpus != "jigsaw" or len(e.text.split()) <= 40]


def teacher_texts(split: Split) -> list[str]:
    texts = [example.text for corpus in _FOR_TEACHER[split] for example in for_teacher(corpus, split)]
    return texts + [case.text for case in suites.load(f"functional-{split}")]
