"""Each command on ten times its usual input: the timing pool for the bulk commands, and OLID's size for the others."""

import csv
import gzip
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("slow")
OLID_ROWS = 13240


@pytest.fixture(scope="module")
def pool(data):
    paths = sorted(data.glob("pool_*/*"))
    return b"".join(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in paths)


@pytest.fixture(scope="module")
def ten_pools(pool, tmp_path_factory):
    path = tmp_path_factory.mktemp("pool") / "ten.txt"
    path.write_bytes(pool * 10)
    yield path
    path.unlink()


@pytest.fixture(scope="module")
def ten_olids(data, pool, tmp_path_factory):
    """OLID's folder with each training row ten times, each time followed by another message, so that texts differ."""
    folder = tmp_path_factory.mktemp("olid")
    for path in (data / "olid").iterdir():
        shutil.copyfile(path, folder / path.name)
    with (folder / "olid-training-v1.0.tsv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    messages = pool.decode().split("\n")[::3]
    with (folder / "olid-training-v1.0.tsv").open("w", encoding="utf-8", newline="") as file:
        longer = ([at, f"{row[1]} {messages[at][:20]}", *row[2:]] for at, row in enumerate(rows * 10))
        csv.writer(file, delimiter="\t").writerows([header, *longer])
    return folder


@pytest.mark.parametrize("command", [["classify", "--to", "csv"], ["filter", "--max-share", 0.2], ["censor"]])
def test_bulk_commands_stay_in_flat_memory(capped, pool, ten_pools, command):
    run = capped(*command, ten_pools, "--threads", 2, seconds=120, keep_output=False)
    rows = 10 * pool.count(b"\n")
    assert f"{rows} rows" in run.messages.replace(",", "")


def test_check_takes_as_much_as_a_command_line_holds(capped):
    texts = ["you are an idiot"] * 20_000 + ["a lovely day. " * 9000]
    assert len(capped("check", "--json", *texts).output.splitlines()) == len(texts)


@pytest.mark.parametrize("system", ["cnn", "lstm", "logistic", "fasttext", "rules-a1"])
def test_training(capped, ten_olids, system):
    options = ["--system", system, "--label", "subtask_a", *(["--epochs", 1] if system in ("cnn", "lstm") else [])]
    capped("train", ten_olids / "olid-training-v1.0.tsv", *options, "-o", "model", megabytes=600, seconds=120)
    test = [ten_olids / "testset-levela.tsv", "--gold", ten_olids / "labels-levela.csv"]
    figures = json.loads(capped("eval", *test, "--model", "model", "--json").output)["heads"]["offensive"]
    # Repeated rows make chance patterns look sure to the rule miner. Calling every text offensive gives 0.22.
    assert figures["macro"]["f1"] > (0.3 if system == "rules-a1" else 0.55)


def test_evaluation(capped, ten_olids):
    run = capped("eval", ten_olids / "olid-training-v1.0.tsv", "--json", megabytes=400, seconds=120)
    assert json.loads(run.output)["heads"]["offensive"]["rows"] == 10 * OLID_ROWS


def test_reproduction(capped, ten_olids):
    assert b"Table 5" in capped("reproduce", ten_olids, "--quick", megabytes=1500, seconds=1200).output


def test_feedback(capped, tmp_path):
    database = sqlite3.connect(shutil.copy(Path(__file__).parents[1] / "fixtures/format1/feedback.db", tmp_path))
    with database:
        ids = range(100, 50_100)
        texts = ((at, f"what a {'zorblax' if at % 2 else 'match'} {at}") for at in ids)
        database.executemany("INSERT INTO entries (id, text) VALUES (?, ?)", texts)
        database.executemany("INSERT INTO labels VALUES (?, 'offensive', ?)", ((at, at % 2) for at in ids))
    assert len(capped("feedback", "feedback.db", seconds=30).output.splitlines()) == len(ids) + 4
    capped("train", "feedback.db", "--from", "default", "-o", "model", megabytes=600, seconds=240)
    assert json.loads(capped("check", "--json", "--model", "model", "a zorblax").output)["flagged"]
