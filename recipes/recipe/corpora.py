"""Reads each corpus into examples that carry its own labels and their split."""

import ast
import csv
import gzip
import html
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from statistics import fmean
from typing import IO, Literal

from . import paths
from .texts import fraction, key, loose_key

Split = Literal["train", "dev", "test"]
Span = tuple[int, int, float]

PERSPECTIVE = ("toxicity", "severe_toxicity", "insult", "profanity", "threat", "identity_attack", "sexually_explicit")
JIGSAW = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
OLID_TARGETS = {"IND": "individual", "GRP": "group", "OTH": "other"}


@dataclass
class Example:
    text: str
    split: Split
    labels: dict[str, float] = field(default_factory=dict)  # named corpus.label, since definitions differ
    spans: list[Span] | None = None


def _open(name: str) -> IO[str]:
    path = paths.data() / name
    if name.endswith(".gz"):
        return gzip.open(path, "rt", encoding="utf-8", newline="")
    return path.open(encoding="utf-8", newline="")


def _table(name: str, delimiter: str = ",", columns: list[str] | None = None) -> list[dict[str, str]]:
    with _open(name) as file:
        return list(csv.DictReader(file, columns, delimiter=delimiter))


def _lines(name: str) -> list[str]:
    with _open(name) as file:
        return [line.rstrip("\r") for line in file.read().split("\n") if line.strip()]


def _by_hash(text: str, dev: float, test: float = 0) -> Split:
    position = fraction(text, "split")
    return "test" if position < test else "dev" if position < test + dev else "train"


def _grouped(rows: list[dict[str, str]], column: str) -> dict[str, list[dict[str, str]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _runs(shares: list[float]) -> list[Span]:
    """Runs of characters that have the same score, other than zero."""
    runs, at = [], 0
    for share, run in groupby(shares):
        end = at + len(list(run))
        if share:
            runs.append((at, end, share))
        at = end
    return runs


def _olid_labels(a: str, b: str, c: str) -> dict[str, float]:
    labels = {"olid.offensive": float(a == "OFF")}
    if b != "NULL":
        labels["olid.targeted"] = float(b == "TIN")
    if c != "NULL":
        labels |= {f"olid.{name}": float(c == code) for code, name in OLID_TARGETS.items()}
    return labels


def olid() -> Iterator[Example]:
    strata = defaultdict(list)
    for row in _table("olid/olid-training-v1.0.tsv", "\t"):
        strata[row["subtask_a"], row["subtask_b"], row["subtask_c"]].append(row["tweet"])
    for levels, tweets in strata.items():
        for rank, tweet in enumerate(sorted(tweets, key=loose_key)):
            yield Example(html.unescape(tweet), "dev" if rank < len(tweets) / 10 else "train", _olid_labels(*levels))
    gold = [dict(line.split(",") for line in _lines(f"olid/labels-level{level}.csv")) for level in "abc"]
    for row in _table("olid/testset-levela.tsv", "\t"):
        yield Example(row["tweet"], "test", _olid_labels(*(level.get(row["id"], "NULL") for level in gold)))


def perspective() -> Iterator[Example]:
    for line in _lines("real_toxicity_prompts/prompts_sample.jsonl.gz"):
        record = json.loads(line)
        halves = record["prompt"], record["continuation"]
        split = _by_hash("".join(half["text"] for half in halves), dev=0.15, test=0.15)
        for half in halves:
            if all(half.get(name) is not None for name in PERSPECTIVE):
                yield Example(half["text"].strip(), split, {f"perspective.{name}": half[name] for name in PERSPECTIVE})


def jigsaw() -> Iterator[Example]:
    natural = set(_lines("jigsaw_toxic/natural_ids.txt"))
    for row in _table("jigsaw_toxic/train_sample.csv.gz"):
        text = row["comment_text"]
        split = _by_hash(text, dev=0.2, test=0.35) if row["id"] in natural else "train"
        yield Example(text, split, {f"jigsaw.{name}": float(row[name]) for name in JIGSAW})


def wikipedia() -> Iterator[Example]:
    """Talk-page comments that have only the one label."""
    rows = _table("jigsaw_toxic_binary/train_sample.csv.gz")
    rows += _table("jigsaw_toxic_binary/balanced_sample.csv.gz", columns=["comment_text", "labels"])
    for row in rows:
        yield Example(row["comment_text"], "train", {"jigsaw.toxic": float(row["labels"])})
    for row in _table("context_toxicity/gc.csv.gz") + _table("context_toxicity/gn.csv.gz"):
        yield Example(row["text"], "train")
    for row in _table("wiki_detox_identity/toxicity_nonfuzzed_testset.csv"):
        yield Example(row["comment"], "test", {"jigsaw.toxic": float(row["toxic"] == "True")})


def civil() -> Iterator[Example]:
    """Toxic comments with the share of raters who marked each character, and each kind of span."""
    kinds = {"Insult": "insult", "Identity": "identity", "Profane": "profane", "Threat": "threat"}
    marks = _grouped(_table("toxic_spans/spans.csv.gz"), "annotation")
    ratings = _grouped(_table("toxic_spans/annotations.csv.gz"), "comment_id")
    for row in _table("toxic_spans/comments.csv.gz"):
        text = row["comment_text"]
        raters = [marks.get(rating["annotation"], []) for rating in ratings.get(row["comment_id"], [])]
        if not raters:
            continue
        votes = [0] * len(text)
        for rater in raters:
            for at in {at for mark in rater for at in range(int(mark["start"]), min(int(mark["end"]), len(text)))}:
                votes[at] += 1
        labels = {
            f"civil.{name}": fmean(any(mark["type"].startswith(prefix) for mark in rater) for rater in raters)
            for prefix, name in kinds.items()
        }
        yield Example(text, "train", labels, _runs([count / len(raters) for count in votes]))


def toxic_spans() -> Iterator[Example]:
    files: dict[str, Split] = {"tsd_train.csv.gz": "train", "tsd_trial.csv": "dev", "tsd_test.csv": "test"}
    for name, split in files.items():
        for row in _table(f"toxic_spans/{name}"):
            marked = set(ast.literal_eval(row["spans"]))
            yield Example(row["text"], split, {}, _runs([float(at in marked) for at in range(len(row["text"]))]))


def dynahate() -> Iterator[Example]:
    splits: dict[str, Split] = {"train": "train", "dev": "dev", "test": "test"}
    for row in _table("dynahate/dynahate.csv.gz"):
        yield Example(row["text"], splits[row["split"]], {"dynahate.hate": float(row["label"])})


def measuring() -> Iterator[Example]:
    for row in _table("measuring_hate_speech/measuring_hate_speech.csv.gz"):
        yield Example(row["text"], _by_hash(row["text"], dev=0.03), {"measuring.hate": float(row["label"])})


def hatexplain() -> Iterator[Example]:
    for row in _table("hatexplain/final_hateXplain.csv.gz"):
        yield Example(row["comment"], "train", {"hatexplain.abusive": float(row["label"] != "normal")})


def gab() -> Iterator[Example]:
    files: dict[str, Split] = {"ghc_train.tsv.gz": "train", "ghc_test.tsv": "test"}
    for name, split in files.items():
        for row in _table(f"gab_hate_corpus/{name}", "\t"):
            yield Example(row["text"], split, {"gab.hate": max(float(row["hd"]), float(row["cv"]))})


def edos() -> Iterator[Example]:
    for row in _table("edos/edos_labelled_aggregated.csv.gz"):
        split: Split = "test" if row["split"] == "test" else "train"
        yield Example(row["text"], split, {"edos.sexist": float(row["label_sexist"] == "sexist")})


def davidson() -> Iterator[Example]:
    for row in _table("davidson2017/labeled_data.csv.gz"):
        share = 1 - int(row["neither"]) / int(row["count"])
        yield Example(html.unescape(row["tweet"]), "train", {"davidson.offensive": share})


def convabuse() -> Iterator[Example]:
    for text, ratings in _grouped(_table("convabuse/ConvAbuseEMNLPfull.csv.gz"), "user").items():
        share = fmean(any(rating[f"is_abuse.-{level}"] == "1" for level in "123") for rating in ratings)
        yield Example(text, _by_hash(text, dev=0.15), {"convabuse.abusive": share})


def sbic() -> Iterator[Example]:
    for text, ratings in _grouped(_table("sbic_dev/SBFv2.dev.csv.gz"), "post").items():
        labels = {}
        for column, name in (("offensiveYN", "sbic.offensive"), ("sexYN", "sbic.lewd")):
            if given := [float(rating[column]) for rating in ratings if rating[column]]:
                labels[name] = fmean(given)
        yield Example(html.unescape(text), "train", labels)


def paradetox() -> Iterator[Example]:
    for row in _table("paradetox/paradetox.tsv.gz", "\t"):
        yield Example(row["toxic"], "train", {"paradetox.toxic": 1})
        yield Example(row["neutral1"], "train", {"paradetox.toxic": 0})
    for row in _table("paradetox/paradetox_cannot_rewrite.tsv.gz", "\t"):
        yield Example(row["INPUT:toxic_comment"].strip('"'), "train", {"paradetox.toxic": 1})


def ruddit() -> Iterator[Example]:
    for row in _table("ruddit/ruddit_with_text.csv.gz"):
        yield Example(row["comment_body"], "train")


def trac() -> Iterator[Example]:
    for name in ("agr_en_train.csv.gz", "agr_en_dev.csv"):
        for row in _table(f"trac1_en/{name}", columns=["id", "text", "label"]):
            yield Example(row["text"], "train")


def goemotions() -> Iterator[Example]:
    files: dict[str, Split] = {"train.tsv.gz": "train", "dev.tsv": "train", "test.tsv": "test"}
    for name, split in files.items():
        for line in _lines(f"goemotions/{name}"):
            yield Example(line.split("\t")[0], split)


def tweets() -> Iterator[Example]:
    for line in _lines("pool_tweeteval/tweets.txt.gz"):
        yield Example(html.unescape(line), "train")


def ubuntu() -> Iterator[Example]:
    for line in _lines("pool_ubuntu_irc/messages.txt.gz"):
        yield Example(line, _by_hash(line, dev=0.025, test=0.025))


def hasoc2019() -> Iterator[Example]:
    files: dict[str, Split] = {"english_dataset.tsv.gz": "dev", "hasoc2019_en_test-2919.tsv": "test"}
    for name, split in files.items():
        for line in _lines(f"hasoc2019_en/{name}")[1:]:
            _, text, label, *_ = line.split("\t")
            yield Example(text, split, {"abusive": float(label == "HOF")})


def hasoc2020() -> Iterator[Example]:
    files: dict[str, Split] = {"hasoc_2020_en_train.csv": "dev", "english_test_1509.csv": "test"}
    for name, split in files.items():
        for row in _table(f"hasoc2020_en/{name}"):
            yield Example(row["text"], split, {"abusive": float(row["task1"] == "HOF")})


def conda() -> Iterator[Example]:
    """Its test file has no labels, so its validation file is our test set."""
    files: dict[str, Split] = {"CONDA_train.csv.gz": "dev", "CONDA_valid.csv": "test"}
    for name, split in files.items():
        for row in _table(f"conda/{name}"):
            text = row["utterance"].replace(" [SEPA] ", " ")
            yield Example(text, split, {"abusive": float(row["intentClass"] in ("E", "I"))})


def ethos() -> Iterator[Example]:
    for row in _table("ethos/Ethos_Dataset_Binary.csv", ";"):
        text = row["comment"]
        yield Example(text, _by_hash(text, dev=0.4, test=0.6), {"abusive": float(float(row["isHate"]) >= 0.5)})


def identity_templates() -> Iterator[Example]:
    for row in _table("identity_templates/en_sentence_templates.csv.gz"):
        yield Example(row["phrase"], "test", {row["template"]: float(row["toxicity"] == "toxic")})


_READERS: list[Callable[[], Iterator[Example]]] = [
    *(olid, perspective, jigsaw, wikipedia, civil, toxic_spans, dynahate, measuring, hatexplain, gab, edos, davidson),
    *(convabuse, sbic, paradetox, ruddit, trac, goemotions, tweets, ubuntu),
    *(hasoc2019, hasoc2020, conda, ethos, identity_templates),
]
READERS = {reader.__name__: reader for reader in _READERS}


@cache
def load(corpus: str) -> list[Example]:
    """A corpus in a fixed shuffled order, so that any prefix is a fair sample."""
    return sorted((e for e in READERS[corpus]() if e.text.strip()), key=lambda example: key(example.text))
